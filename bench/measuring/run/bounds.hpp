// The least time that the machine's limits allow a route.
#pragma once

#include <functional>
#include <optional>

#include "bench/measuring/plan/plan.hpp"
#include "strategies/list.hpp"

namespace glclbench {

// The least time of a limit, over its repetitions, for the case at hand; none if it was not
// measured.
using LimitTimes = std::function<std::optional<double>(Limit)>;

// Sets `limit_us` and the flag `suspect` of an ok case.
void apply_bound(CaseRecord& record, const StrategyInfo& strategy, const DevicePair& device_pair,
                 const LimitTimes& time_of);

}  // namespace glclbench
