// The options of `glclbench run`.
#pragma once

#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/options.hpp"

namespace glclbench {

// RunOptions, or the text asked for; this command's help is also the program's. Throws BadInput.
Command parse_run_command(const Names& arguments, const Vocabulary& vocabulary);

}  // namespace glclbench
