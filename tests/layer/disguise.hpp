// Under the `gpus` option, PoCL's devices pass for those GPUs.
#pragma once

#include <optional>

#include "tests/layer/calls.hpp"
#include "tests/layer/gpus.hpp"

namespace glclbench::layer {

// Null for a device that appears as itself.
const Gpu* gpu_of(cl_device_id device);
const Gpu* gpu_of(cl_context context);
const Maker* maker_of(cl_platform_id platform);

// One of the maker's functions for external memory and semaphores, or null.
void* import_function(const Maker& maker, std::string_view name);

// Whether the current GL context passes for one on another GPU.
bool gl_is_elsewhere(const Gpu* gpu);

// Empty if the disguise leaves that answer to the driver.
std::optional<cl_int> disguised_info(const Gpu& gpu, cl_device_info name, const Reply& reply);

}  // namespace glclbench::layer
