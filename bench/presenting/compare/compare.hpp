// `glclbench compare`.
#pragma once

#include "bench/measuring/options/options.hpp"

namespace glclbench {

// Returns the exit code. Throws BadInput or WriteError.
int run_compare(const CompareOptions& options);

}  // namespace glclbench
