// Starting a process, and naming its end.
#pragma once

#include "platform/process.hpp"
#include "platform/windows/win32.hpp"

namespace glclbench {

struct Child {
  Handle job, process;  // closing the job ends the process, and all that it has started
  DWORD id = 0;
};

// The child inherits the two handles and no other: `channel` as its standard input, and `output`
// as its standard output and error. Throws std::system_error.
Child start_child(const Process::Launch& launch, HANDLE channel, HANDLE output);

// Throws std::system_error with GetLastError().
void check_start(bool worked);

// Such as "exception 0xc0000005 (EXCEPTION_ACCESS_VIOLATION)"; empty for 0.
std::string failure_in(DWORD exit_code);

}  // namespace glclbench
