// The machine's ceilings, measured with the same sampler as the cases.
#pragma once

#include <map>
#include <string>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// The median time of the limit `kind` at the task's size, and of any that is sampled in turn with
// it.
std::map<std::string, double> measure_limit(WorkerState& worker, const std::string& kind,
                                            const Task& task, const Sampling& sampling);

}  // namespace glclbench
