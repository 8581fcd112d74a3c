// The two functions that an OpenCL loader looks for in a layer.
#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "tests/layer/calls.hpp"
#include "tests/layer/hooks.hpp"

namespace layer = glclbench::layer;

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t capacity, void* out,
                                                     size_t* size) {
  const layer::Reply reply{capacity, out, size};
  if (name == CL_LAYER_API_VERSION) {
    return reply.value(cl_layer_api_version{CL_LAYER_API_VERSION_100});
  }
  return name == CL_LAYER_NAME ? reply.value("glclbench test layer") : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target,
                                                  cl_uint* entries_out,
                                                  const cl_icd_dispatch** table_out) {
  if (target == nullptr || entries_out == nullptr || table_out == nullptr) return CL_INVALID_VALUE;
  layer::State& state = layer::state();
  state.options = layer::parse_options(environment("GLCLBENCH_LAYER"));
  state.fault = layer::parse_fault(environment("GLCLBENCH_FAULT"));

  // The loader may have been built with a longer or a shorter table.
  *entries_out = std::min<cl_uint>(entries, sizeof(cl_icd_dispatch) / sizeof(void*));
  std::memcpy(&state.next, target, *entries_out * sizeof(void*));
  state.own = state.next;
  layer::hook_devices(state.own);
  layer::hook_disguise(state.own);
  layer::hook_contexts(state.own);
  layer::hook_allocation(state.own);
  layer::hook_shared_objects(state.own);
  layer::hook_imports(state.own);
  layer::hook_acquire(state.own);
  layer::hook_sources(state.own);
  layer::hook_kernels(state.own);
  layer::hook_transfers(state.own);
  *table_out = &state.own;
  return CL_SUCCESS;
}
