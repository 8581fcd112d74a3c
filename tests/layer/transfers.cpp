// Reads, writes, copies, fills and maps: none may touch a shared object that is not acquired.
#include <chrono>
#include <ctime>
#include <span>
#include <thread>
#include <tuple>
#include <type_traits>
#include <vector>

#include "tests/layer/calls.hpp"
#include "tests/layer/damage.hpp"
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

// Callers rely on a blocking transfer to have waited for the commands before it.
cl_int drop(const Command& command, cl_bool blocking) {
  const cl_int error = command.skip();
  return error == CL_SUCCESS && blocking != CL_FALSE ? next().clFinish(command.queue) : error;
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t size, void* data, cl_uint wait_count, const cl_event* waits,
                   cl_event* event) {
  if (is_off_limits(buffer)) return CL_INVALID_OPERATION;
  const Site site{queue, nullptr, buffer, size};
  if (loses_range(FaultKind::kDropRead)) {
    const cl_int error = next().clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, data,
                                                    wait_count, waits, event);
    lose_tail(FaultKind::kDropRead, site, offset, {static_cast<std::byte*>(data), size}, 0);
    return error;
  }
  if (strikes(FaultKind::kDropRead, site)) return drop({queue, wait_count, waits, event}, blocking);
  return next().clEnqueueReadBuffer(queue, buffer, blocking, offset, size, data, wait_count, waits,
                                    event);
}

// By the thread's own clock, so that a busy machine changes nothing.
void spin(std::chrono::microseconds cpu_time) {
  const auto used = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  };
  for (const auto end = used() + cpu_time; used() < end;) {
  }
}

cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                    size_t size, const void* data, cl_uint wait_count, const cl_event* waits,
                    cl_event* event) {
  if (is_off_limits(buffer)) return CL_INVALID_OPERATION;
  if (strikes(FaultKind::kSlow, {queue, nullptr, nullptr, size})) {
    std::this_thread::sleep_for(std::chrono::microseconds(state().fault.microseconds));
  }
  if (strikes(FaultKind::kSpin, {queue, nullptr, nullptr, size})) {
    spin(std::chrono::microseconds(state().fault.microseconds));
  }
  const Site site{queue, nullptr, buffer, size};
  if (loses_range(FaultKind::kDropWrite)) {
    const auto* first = static_cast<const std::byte*>(data);
    std::vector<std::byte> content(first, first + size);
    lose_tail(FaultKind::kDropWrite, site, offset, content, 0);
    return next().clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, content.data(),
                                       wait_count, waits, event);
  }
  if (strikes(FaultKind::kDropWrite, site))
    return drop({queue, wait_count, waits, event}, blocking);
  if (size > kBufferPixelBytes && strikes(FaultKind::kLastPixel, site)) size -= kBufferPixelBytes;
  return next().clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, data, wait_count, waits,
                                     event);
}

Site image_site(cl_command_queue queue, cl_mem image, const size_t* region) {
  const auto pixel_bytes = info<size_t>(next().clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  return {queue, nullptr, image, pixel_bytes * region[0] * region[1] * region[2]};
}

cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                   const size_t* region, size_t row_pitch, size_t slice_pitch, const void* data,
                   cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (is_off_limits(image)) return CL_INVALID_OPERATION;
  if (strikes(FaultKind::kDropWrite, image_site(queue, image, region)))
    return drop({queue, wait_count, waits, event}, blocking);
  return next().clEnqueueWriteImage(queue, image, blocking, origin, region, row_pitch, slice_pitch,
                                    data, wait_count, waits, event);
}

cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                  const size_t* region, size_t row_pitch, size_t slice_pitch, void* data,
                  cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (is_off_limits(image)) return CL_INVALID_OPERATION;
  if (strikes(FaultKind::kDropRead, image_site(queue, image, region)))
    return drop({queue, wait_count, waits, event}, blocking);
  return next().clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch, slice_pitch,
                                   data, wait_count, waits, event);
}

// A CPU driver maps the buffer's own memory, so there is no copy to drop. The faults put back what
// the mapping held the time before.
void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint wait_count, const cl_event* waits,
                 cl_event* event, cl_int* error_out) {
  if (is_off_limits(buffer)) return fail(error_out, CL_INVALID_OPERATION);
  if (state().fault.kind == FaultKind::kDropRead) blocking = CL_TRUE;
  void* address = next().clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size,
                                            wait_count, waits, event, error_out);
  if (address == nullptr) return nullptr;
  if ((flags & CL_MAP_READ) != 0) {
    lose_tail(FaultKind::kDropRead, {queue, nullptr, buffer, size}, offset,
              {static_cast<std::byte*>(address), size}, size);
  }
  const std::lock_guard lock(state().mutex);
  state().histories[buffer].mappings[address] = {offset, size, flags != CL_MAP_READ};
  return address;
}

Mapping take_mapping(cl_mem memory, void* address) {
  const std::lock_guard lock(state().mutex);
  const auto entry = state().histories[memory].mappings.extract(address);
  return entry.empty() ? Mapping{} : entry.mapped();
}

cl_int unmap(cl_command_queue queue, cl_mem memory, void* address, cl_uint wait_count,
             const cl_event* waits, cl_event* event) {
  const Mapping mapping = take_mapping(memory, address);
  const FaultKind kind = state().fault.kind;
  if (mapping.written && (kind == FaultKind::kDropWrite || kind == FaultKind::kLastPixel)) {
    // The map may not have run yet.
    if (const cl_int error = drop({queue, wait_count, waits}, CL_TRUE)) return error;
    lose_tail(kind, {queue, nullptr, memory, mapping.size}, mapping.offset,
              {static_cast<std::byte*>(address), mapping.size},
              kind == FaultKind::kDropWrite ? mapping.size : kBufferPixelBytes);
  }
  return next().clEnqueueUnmapMemObject(queue, memory, address, wait_count, waits, event);
}

}  // namespace

void hook_transfers(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  guard<&Table::clEnqueueReadBufferRect, &Table::clEnqueueWriteBufferRect,
        &Table::clEnqueueCopyBuffer, &Table::clEnqueueCopyBufferRect, &Table::clEnqueueFillBuffer,
        &Table::clEnqueueCopyImage, &Table::clEnqueueFillImage, &Table::clEnqueueMapImage,
        &Table::clEnqueueCopyImageToBuffer, &Table::clEnqueueCopyBufferToImage>(table);
  table.clEnqueueReadBuffer = read_buffer;
  table.clEnqueueWriteBuffer = write_buffer;
  table.clEnqueueReadImage = read_image;
  table.clEnqueueWriteImage = write_image;
  table.clEnqueueMapBuffer = map_buffer;
  table.clEnqueueUnmapMemObject = unmap;
}

}  // namespace glclbench::layer
