// Holds new buffers and images to `max-alloc`, `max-image` and `free-memory`.
#include <algorithm>
#include <tuple>

#include "tests/layer/calls.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/hooks.hpp"

namespace glclbench::layer {
namespace {

cl_int check_size(cl_mem memory) {
  const Options& options = state().options;
  const auto query = next().clGetMemObjectInfo;
  auto bytes = info<size_t>(query, memory, CL_MEM_SIZE);
  if (info<cl_mem_object_type>(query, memory, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE2D) {
    const auto width = info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_WIDTH);
    const auto height = info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_HEIGHT);
    if (std::max(width, height) > options.max_image) return CL_INVALID_IMAGE_SIZE;
    bytes = width * height * info<size_t>(next().clGetImageInfo, memory, CL_IMAGE_ELEMENT_SIZE);
    if (bytes > options.max_alloc) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  }
  if (bytes > options.max_alloc) return CL_INVALID_BUFFER_SIZE;
  return bytes > options.free_memory ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
}

// Asking the finished object for its size gives one rule for all the ways to make one.
template <auto Entry, typename... Arguments>
cl_mem create(Arguments... arguments) {
  cl_mem memory = (next().*Entry)(arguments...);
  if (memory == nullptr) return nullptr;
  if (const cl_int error = check_size(memory)) {
    next().clReleaseMemObject(memory);
    return fail(std::get<sizeof...(Arguments) - 1>(std::tie(arguments...)), error);
  }
  reset_fault_count(memory);
  return memory;
}

template <auto... Entries>
void limit(cl_icd_dispatch& table) {
  ((table.*Entries = create<Entries>), ...);
}

}  // namespace

void hook_allocation(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  limit<&Table::clCreateBuffer, &Table::clCreateBufferWithProperties, &Table::clCreateSubBuffer,
        &Table::clCreateImage, &Table::clCreateImageWithProperties, &Table::clCreateImage2D>(table);
}

}  // namespace glclbench::layer
