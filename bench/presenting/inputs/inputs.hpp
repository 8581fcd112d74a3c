// The result files that a command was given.
#pragma once

#include <string>
#include <vector>

#include "bench/presenting/commands.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

struct NamedResults {
  std::string path;
  Results results;
};

// One file or more, each with only the cases of `filter` and `sizes`. A JSON Schema among them,
// as a folder's glob brings in, is left out with a note. Throws BadInput for any other file that is
// no result file, if no case at all passes, and if `out` is one of the files or any result file.
std::vector<NamedResults> read_inputs(const ReaderOptions& options);

}  // namespace glclbench
