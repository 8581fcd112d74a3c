// The requests that run a strategy. A wrong result throws Mismatch.
#pragma once

#include <functional>

#include "bench/measuring/worker/lab.hpp"

namespace glclbench {

// `deliver` is called before anything is released, so that a crash in a release loses nothing.
void measure(Lab& lab, const Task& task, const Sampling& sampling,
             const std::function<void(const Repetition&)>& deliver);

void try_out(Lab& lab, const Task& task);

// The checked difference image of the unaltered input.
void difference_image(Lab& lab, Task task, const std::function<void(const Image&)>& deliver);

}  // namespace glclbench
