// Launches of a user's program that are legal, but probably not what its author meant.
#pragma once

#include <string>
#include <vector>

#include "strategies/programs/program.hpp"

namespace glclbench {

// Warnings for frames of that format and size. They rest on words of the source, and change
// nothing that runs.
std::vector<std::string> kernel_doubts(const Program& program, std::string source,
                                       const Format& format, Size size);

}  // namespace glclbench
