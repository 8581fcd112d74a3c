// The requests that run a strategy. A wrong result throws Mismatch.
#pragma once

#include <functional>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// `deliver` is called before anything is released, so that a crash in a release loses nothing.
void measure(WorkerState& worker, const Task& task, const Sampling& sampling,
             const std::function<void(const Repetition&)>& deliver,
             const std::string& name = "case");

void try_out(WorkerState& worker, const Task& task);

// The checked difference image of the unaltered input.
void difference_image(WorkerState& worker, Task task,
                      const std::function<void(const Image&)>& deliver);

}  // namespace glclbench
