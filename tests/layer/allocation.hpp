// Holds new buffers and images to the options' maxima, and to the `no-memory` fault.
#pragma once

#include "tests/layer/state.hpp"

namespace glclbench::layer {

// Gives back `memory`, or releases it, sets the error and gives null.
cl_mem admit(cl_mem memory, const Shared* shared, cl_int* error_out);

}  // namespace glclbench::layer
