// The steps of a run, in their order.
#pragma once

#include <functional>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/run/collector.hpp"
#include "bench/measuring/run/user_files.hpp"

namespace glclbench {

std::vector<DevicePair> find_pairs(const RunOptions& options, Inventory& inventory);

// The context and the devices. Nothing in them names the host, the user or a path.
Results describe_run(const RunOptions& options, const Plan& plan, const Inventory& inventory);

// False if the user has switched the monitor off.
bool monitoring();
Monitor monitor_for(const DevicePair& device_pair);

// Called after each repetition of a case. Returns what the user should hear at once.
using CaseFinished = std::function<std::vector<std::string>(bool first_repetition)>;

// Returns early when interrupted. Throws BadInput if the user's kernel does not compile.
void sweep(const RunOptions& options, const Plan& plan, const UserFiles& files,
           Collector& collector, const CaseFinished& finished);

}  // namespace glclbench
