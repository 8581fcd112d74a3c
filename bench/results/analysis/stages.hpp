// Where a frame's time goes, in words.
#pragma once

#include <string>

#include "bench/results/analysis/limits.hpp"

namespace glclbench {

// "switching the GPU to OpenCL and back 333 µs, kernel 8.00 µs and other waiting 9.00 µs", the
// longest first. Empty for a case without stages.
std::string stages_text(const Results& results, const LimitIndex& limits, const CaseRecord& record);

}  // namespace glclbench
