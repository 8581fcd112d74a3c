// `glclbench compare`.
#pragma once

#include "bench/presenting/commands.hpp"

namespace glclbench {

// Returns the exit code. Throws BadInput or WriteError.
int run_compare(const CompareOptions& options);

}  // namespace glclbench
