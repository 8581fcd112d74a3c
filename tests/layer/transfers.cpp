// Reads, writes, copies, fills and maps: none may touch a shared object that is not acquired.
#include <chrono>
#include <thread>
#include <tuple>
#include <type_traits>

#include "tests/layer/calls.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

template <typename Argument>
bool is_off_limits(Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_mem>) {
    if (const auto shared = find_shared(argument); shared && !shared->acquired) {
      refuse(CL_INVALID_OPERATION,
             "a command uses " + shared->describe() + ", which is not acquired");
      return true;
    }
  }
  return false;
}

template <auto Entry, typename Result, typename... Arguments>
Result guarded(Arguments... arguments) {
  if (!(is_off_limits(arguments) || ...)) return (next().*Entry)(arguments...);
  if constexpr (std::is_pointer_v<Result>) {
    return fail(std::get<sizeof...(Arguments) - 1>(std::tie(arguments...)), CL_INVALID_OPERATION);
  } else {
    return CL_INVALID_OPERATION;
  }
}

template <auto... Entries>
void guard(cl_icd_dispatch& table) {
  ((table.*Entries = guarded<Entries>), ...);
}

cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                    size_t size, const void* data, cl_uint wait_count, const cl_event* waits,
                    cl_event* event) {
  if (is_off_limits(buffer)) return CL_INVALID_OPERATION;
  if (strikes(FaultKind::kSlow, {queue})) {
    std::this_thread::sleep_for(std::chrono::microseconds(state().fault.microseconds));
  }
  if (strikes(FaultKind::kDropWrite, {queue, nullptr, buffer})) {
    const cl_int error = Command{queue, wait_count, waits, event}.skip();
    // Callers rely on a blocking write to have waited for the commands before it.
    return error == CL_SUCCESS && blocking != CL_FALSE ? next().clFinish(queue) : error;
  }
  return next().clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, data, wait_count, waits,
                                     event);
}

}  // namespace

void hook_transfers(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  guard<&Table::clEnqueueReadBuffer, &Table::clEnqueueReadBufferRect,
        &Table::clEnqueueWriteBufferRect, &Table::clEnqueueCopyBuffer,
        &Table::clEnqueueCopyBufferRect, &Table::clEnqueueFillBuffer, &Table::clEnqueueMapBuffer,
        &Table::clEnqueueReadImage, &Table::clEnqueueWriteImage, &Table::clEnqueueCopyImage,
        &Table::clEnqueueFillImage, &Table::clEnqueueMapImage, &Table::clEnqueueCopyImageToBuffer,
        &Table::clEnqueueCopyBufferToImage>(table);
  table.clEnqueueWriteBuffer = write_buffer;
}

}  // namespace glclbench::layer
