// The machine's ceilings, measured with the same sampler as the cases.
#pragma once

#include <map>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// The time of `limit` at the task's size, and of any that is sampled in turn with it.
std::map<Limit, LimitTime> measure_limit(WorkerState& worker, Limit limit, Task task,
                                         const Sampling& sampling);

}  // namespace glclbench
