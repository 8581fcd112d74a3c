// The doctor's tests. They use no kernel of the benchmark's, so a failure points at the driver.
// `deliver` is called before anything is released: a crash in a release is a finding of its own.
#pragma once

#include <functional>

#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

// Adds two vectors of floats. Throws Mismatch for a wrong sum.
void check_plain_cl(const ClDevice& device, const std::function<void()>& deliver);

// What clGetGLContextInfoKHR says about the worker's GL context, in words.
std::string gl_context_info(WorkerState& worker);

// Shares a small texture and reads it back, twice. Delivers the context's properties.
void probe_sharing(WorkerState& worker, const Format& format,
                   const std::function<void(const std::vector<std::string>&)>& deliver);

}  // namespace glclbench
