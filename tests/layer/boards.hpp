// The extensions that the GPUs of ARM boards have in place of GL sharing. Windows has none of them.
#pragma once

#include <string_view>

#include "tests/layer/state.hpp"

namespace glclbench::layer {

// A function of an extension that the options have switched on, or null.
void* board_function(std::string_view name);

// Khronos's import. It takes the descriptor over.
cl_mem import_dma_buf(cl_context context, int descriptor, cl_mem_flags flags, std::size_t bytes,
                      cl_int* error_out);

}  // namespace glclbench::layer
