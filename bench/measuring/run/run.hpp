// `glclbench run`. This process loads no driver; its workers do.
#pragma once

#include "bench/measuring/options/options.hpp"

namespace glclbench {

int run_benchmark(const RunOptions& options);

}  // namespace glclbench
