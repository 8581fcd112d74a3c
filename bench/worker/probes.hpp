// The doctor's tests. They use no kernel of the benchmark's, so a failure points at the driver.
#pragma once

#include "bench/worker/lab.hpp"

namespace glclbench {

// Adds two vectors of floats. Throws Mismatch for a wrong sum.
void check_plain_cl(const ClDevice& device);

// What clGetGLContextInfoKHR says about the lab's GL context, in words.
std::string gl_context_info(Lab& lab);

// Shares a small texture and reads it back, twice. Returns the context's properties.
std::vector<std::string> probe_sharing(Lab& lab, const Format& format);

}  // namespace glclbench
