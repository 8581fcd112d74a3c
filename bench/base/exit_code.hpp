// How the program ends.
#pragma once

#include <stdexcept>

namespace glclbench {

enum ExitCode : int {
  kExitOk = 0,
  kExitFailed = 1,
  kExitBadInput = 2,
  kExitNotMeasured = 3,
  kExitSlower = 4,
  kExitInterrupted = 130,
};

// A bad option or input file. The message names it and what would be accepted. Ends in exit 2.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Output that could not be written. Ends in exit 1.
struct WriteError : std::runtime_error {
  using std::runtime_error::runtime_error;

  bool in_use = false;  // another program holds the file open
};

}  // namespace glclbench
