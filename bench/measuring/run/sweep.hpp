// Runs a plan: each repetition is a pass over the cases, in a fresh worker for each pair of
// devices.
#pragma once

#include <functional>

#include "bench/measuring/run/collector.hpp"

namespace glclbench {

// `finished` is called after each case and limit. Returns early when interrupted.
void sweep(const RunOptions& options, const Plan& plan, const std::vector<const Image*>& images,
           Collector& collector, const std::function<void()>& finished);

}  // namespace glclbench
