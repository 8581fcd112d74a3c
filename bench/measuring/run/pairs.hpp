// Pairs the selected devices, each under the kind of context that was asked for or works best.
#pragma once

#include <vector>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

std::vector<DevicePair> find_pairs(const RunOptions& options, Inventory& inventory);

}  // namespace glclbench
