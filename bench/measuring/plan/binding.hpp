// Decides what each parameter of a user's program is given, and how each kernel is launched.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/options/kernel_values.hpp"

namespace glclbench {

// `declared` is as the driver reports it: parameters without roles, and in `local` any
// reqd_work_group_size. Throws BadInput, with what to write.
Program bind_program(Program declared, const Assignments& arguments, const Assignments& grids);

// The outcome, as lines for the user.
std::vector<std::string> program_lines(const Program& program);

}  // namespace glclbench
