// Where a frame's time goes, in words.
#pragma once

#include <optional>
#include <string>

#include "bench/results/analysis/limits.hpp"

namespace glclbench {

// How long the case's GPU takes to switch to OpenCL and back. Only where one GPU serves both APIs
// is the limit `switch` that.
std::optional<double> switch_us(const Results& results, const LimitIndex& limits,
                                const CaseRecord& record);

// "switching the GPU to OpenCL and back 333 µs, kernel 8.00 µs and other waiting 9.00 µs", the
// longest first. Empty for a case without stages.
std::string stages_text(const Results& results, const LimitIndex& limits, const CaseRecord& record);

}  // namespace glclbench
