// Follows shared objects into kernel arguments, to check them at each launch.
#include <cstring>
#include <vector>

#include "tests/layer/calls.hpp"
#include "tests/layer/cl_pixels.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  cl_mem memory = nullptr;
  if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&memory, value, size);
  const auto shared = find_shared(memory);
  if (shared && shared->twin != nullptr) value = &shared->twin;
  if (const cl_int error = next().clSetKernelArg(kernel, index, size, value)) return error;

  const std::lock_guard lock(state().mutex);
  auto& arguments = state().shared_arguments[kernel];
  arguments.erase(index);
  if (shared) arguments[index] = shared;
  return CL_SUCCESS;
}

// Null stands for an object that has since been released. A new kernel at an old one's address
// overwrites the entries of its own arguments before it can run, and the rest are left out here.
std::vector<std::shared_ptr<Shared>> shared_arguments(cl_kernel kernel) {
  const auto count = info<cl_uint>(next().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  std::vector<std::shared_ptr<Shared>> objects;
  const std::lock_guard lock(state().mutex);
  for (const auto& [index, shared] : state().shared_arguments[kernel]) {
    if (index < count) objects.push_back(shared.lock());
  }
  return objects;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* waits,
              cl_event* event) {
  const std::string name = text_info(next().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  const auto objects = shared_arguments(kernel);
  Site site{queue};
  for (const auto& shared : objects) {
    if (!shared) return refuse(CL_INVALID_KERNEL_ARGS, name + " uses a destroyed shared object");
    if (!shared->acquired) {
      return refuse(CL_INVALID_OPERATION,
                    name + " uses " + shared->describe() + ", which is not acquired");
    }
    if (fault_selects(shared.get())) site.shared = shared.get();
  }
  log_line("kernel " + name);
  const Command command{queue, wait_count, waits, event};
  if (strikes(FaultKind::kBrokenKernel, site)) return command.skip();
  for (const auto& shared : objects) {
    if (shared->twin == nullptr) continue;
    if (const cl_int error = fill_twin(command.without_event(), *shared)) return error;
  }
  if (const cl_int error = next().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                         local, wait_count, waits, event)) {
    return error;
  }
  for (const auto& shared : objects) {
    if (shared->twin == nullptr || !shared->is_writable()) continue;
    if (const cl_int error = store_twin({queue}, *shared)) return error;
  }
  return CL_SUCCESS;
}

}  // namespace

void hook_kernels(cl_icd_dispatch& table) {
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
}

}  // namespace glclbench::layer
