// Times a short piece of work that is the same throughout a run, to show how fast the machine is
// now.
#pragma once

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// `groups` is the amount of GPU work, from the run's first reading, or 0 to find one.
Yardstick read_yardstick(WorkerState& worker, double groups);

}  // namespace glclbench
