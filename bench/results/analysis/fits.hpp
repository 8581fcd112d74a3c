// Each strategy's fixed cost and cost per megabyte, and whether that leaves room for a copy.
#pragma once

#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

// One fit for each strategy, series and pair with ok latency cases at three frame sizes
// or more. Split and disturbed cases are left out. A megabyte is 10^6 bytes of the frame.
std::vector<FitRecord> fit_costs(const Results& results);

}  // namespace glclbench
