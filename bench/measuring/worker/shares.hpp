// Dividing a frame's rows among several CL devices.
#pragma once

#include <span>
#include <vector>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// In whole tiles. Each device gets at least one row of tiles, while there are enough.
std::vector<int> rows_by_weight(int height, std::span<const double> weights);

// By the task's weights or, where it has none, the fastest of several divisions.
std::vector<int> split_rows(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle,
                            const Task& task);

}  // namespace glclbench
