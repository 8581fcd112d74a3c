// The monitor for a pair of devices.
#pragma once

#include <optional>

#include "bench/measuring/monitor/monitor.hpp"
#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

// False if the user has switched the monitor off.
bool monitoring();

// None without monitoring(). Call it while no worker lives.
std::optional<Monitor> monitor_for(const DevicePair& device_pair);

}  // namespace glclbench
