// The part of a result file that says where and how the run was made.
#pragma once

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

// The context and the devices. Nothing in them names the host, the user or a path.
Results describe_run(const RunOptions& options, const Plan& plan, const Inventory& inventory);

}  // namespace glclbench
