#include "tests/layer/allocation.hpp"

#include <algorithm>
#include <tuple>

#include "tests/layer/calls.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"

namespace glclbench::layer {
namespace {

cl_int check_size(cl_mem memory, const Shared* shared) {
  const Options& options = state().options;
  const auto query = next().clGetMemObjectInfo;
  auto bytes = info<size_t>(query, memory, CL_MEM_SIZE);
  if (info<cl_mem_object_type>(query, memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
    const auto width = info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_WIDTH);
    const auto height = info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_HEIGHT);
    if (std::max(width, height) > options.max_image) return CL_INVALID_IMAGE_SIZE;
    const auto layers =
        std::max({info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_DEPTH),
                  info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_ARRAY_SIZE), size_t{1}});
    bytes = width * height * layers *
            info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_ELEMENT_SIZE);
    if (bytes > options.max_alloc) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  }
  if (bytes > options.max_alloc) return CL_INVALID_BUFFER_SIZE;
  const Site site{info<cl_context>(query, memory, CL_MEM_CONTEXT), shared, nullptr, bytes};
  return bytes > options.free_memory || strikes(FaultKind::kNoMemory, site)
             ? CL_MEM_OBJECT_ALLOCATION_FAILURE
             : CL_SUCCESS;
}

// The kernel cannot pin a GPU buffer's mapping as it pins ordinary pages.
cl_int check_host_pointer(cl_mem memory) {
  const auto query = next().clGetMemObjectInfo;
  const Gpu* gpu = gpu_of(info<cl_context>(query, memory, CL_MEM_CONTEXT));
  if (gpu == nullptr ||
      (info<cl_mem_flags>(query, memory, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) == 0) {
    return CL_SUCCESS;
  }
  return is_in_gl_mapping(info<void*>(query, memory, CL_MEM_HOST_PTR)) ? gpu->maker->mapping_error
                                                                       : CL_SUCCESS;
}

template <auto Entry, typename... Arguments>
cl_mem create(Arguments... arguments) {
  return admit((next().*Entry)(arguments...), nullptr,
               std::get<sizeof...(Arguments) - 1>(std::tie(arguments...)));
}

template <auto... Entries>
void limit(cl_icd_dispatch& table) {
  ((table.*Entries = create<Entries>), ...);
}

}  // namespace

// Asking the finished object for its size gives one rule for all the ways to make one.
cl_mem admit(cl_mem memory, const Shared* shared, cl_int* error_out) {
  if (memory == nullptr) return nullptr;
  cl_int error = check_host_pointer(memory);
  if (error == CL_SUCCESS) error = check_size(memory, shared);
  if (error != CL_SUCCESS) {
    next().clReleaseMemObject(memory);
    return fail(error_out, error);
  }
  forget_history(memory);
  return memory;
}

void hook_allocation(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  limit<&Table::clCreateBuffer, &Table::clCreateSubBuffer, &Table::clCreateImage2D>(table);
}

}  // namespace glclbench::layer
