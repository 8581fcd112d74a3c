// A user's kernel alone, with no route. What goes wrong here is the kernel's own doing.
#pragma once

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// Runs it on each of the task's frames. Throws Unsupported, with kBadKernel and what to write, if
// the device refuses a launch or a kernel writes past a buffer's end.
void rehearse_kernel(WorkerState& worker, const Task& task);

}  // namespace glclbench
