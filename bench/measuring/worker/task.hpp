// What a task asks of a worker, and whether a strategy can do that at all.
#pragma once

#include "bench/measuring/protocol/messages.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

Job job_for(const Task& task);

// Throws Unsupported for what can be told without a driver.
void require_support(const Task& task, const StrategyInfo& info);

}  // namespace glclbench
