// Real dma-bufs, which the layer maps, and EGL's fences.
#include "tests/layer/boards.hpp"

#include <EGL/egl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>
#include <utility>

#include "tests/layer/calls.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

std::span<std::byte> mapping_of(cl_mem memory) {
  const std::lock_guard lock(state().mutex);
  const auto found = state().dma_bufs.find(memory);
  return found != state().dma_bufs.end() ? found->second : std::span<std::byte>();
}

void forget(cl_mem memory, void* /*unused*/) {
  const std::span<std::byte> pages = mapping_of(memory);
  munmap(pages.data(), pages.size());
  const std::lock_guard lock(state().mutex);
  state().dma_bufs.erase(memory);
}

// With CL_MEM_USE_HOST_PTR, a CPU device works in the dma-buf itself.
cl_mem buffer_for(cl_context context, int descriptor, cl_mem_flags flags, std::size_t bytes,
                  cl_int* error_out) {
  if (bytes == 0 || std::cmp_greater(bytes, lseek(descriptor, 0, SEEK_END))) {
    return fail(error_out, refuse(CL_INVALID_BUFFER_SIZE, "the dma-buf is not that large"));
  }
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (pages == MAP_FAILED) die("a dma-buf could not be mapped");
  void* host = (flags & CL_MEM_USE_HOST_PTR) != 0 ? pages : nullptr;
  cl_mem memory = next().clCreateBuffer(context, flags, bytes, host, error_out);
  if (memory == nullptr) return nullptr;
  next().clSetMemObjectDestructorCallback(memory, forget, nullptr);
  log_line("import dma-buf " + std::to_string(bytes));
  const std::lock_guard lock(state().mutex);
  state().dma_bufs[memory] = {static_cast<std::byte*>(pages), bytes};
  return memory;
}

cl_mem import_as_arm(cl_context context, cl_mem_flags flags,
                     const cl_import_properties_arm* properties, void* memory, size_t bytes,
                     cl_int* error_out) {
  if (properties == nullptr || properties[0] != CL_IMPORT_TYPE_ARM ||
      properties[1] != CL_IMPORT_TYPE_DMA_BUF_ARM || properties[2] != 0) {
    return fail(error_out, refuse(CL_INVALID_PROPERTY, "only plain dma-bufs are imported"));
  }
  return buffer_for(context, *static_cast<int*>(memory), flags | CL_MEM_USE_HOST_PTR, bytes,
                    error_out);
}

// Khronos's buffer is a copy, so the pixels are wrong without an acquire or a release.
template <bool kAcquires>
cl_int hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
                 const cl_event* waits, cl_event* event) {
  if (const cl_int error = Command{queue, wait_count, waits}.skip()) return error;
  for (cl_mem memory : std::span(objects, count)) {
    const std::span<std::byte> pages = mapping_of(memory);
    if (pages.empty()) return refuse(CL_INVALID_MEM_OBJECT, "not an imported dma-buf");
    if (kAcquires) {
      next().clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, pages.size(), pages.data(), 0,
                                  nullptr, nullptr);
    } else if (info<cl_mem_flags>(next().clGetMemObjectInfo, memory, CL_MEM_FLAGS) !=
               CL_MEM_READ_ONLY) {
      next().clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, pages.size(), pages.data(), 0, nullptr,
                                 nullptr);
    }
  }
  log_line((kAcquires ? "acquire dma-bufs " : "release dma-bufs ") + std::to_string(count));
  return Command{queue, 0, nullptr, event}.skip();
}

cl_event event_from_egl(cl_context context, EGLSync sync, EGLDisplay display, cl_int* error_out) {
  if (eglClientWaitSync(display, sync, 0, EGL_FOREVER) != EGL_CONDITION_SATISFIED) {
    return fail(error_out, refuse(CL_INVALID_VALUE, "not a fence of that display"));
  }
  log_line("egl-event");
  cl_event event = next().clCreateUserEvent(context, error_out);
  next().clSetUserEventStatus(event, CL_COMPLETE);
  return event;
}

// A semaphore's handle points to its sync descriptor, which is -1 once it has been waited for.
int* semaphore_from(cl_context /*context*/, const cl_ulong* properties, cl_int* error_out) {
  for (; properties[0] != 0; properties += 2) {
    if (properties[0] != CL_SEMAPHORE_HANDLE_SYNC_FD_KHR) continue;
    if (error_out != nullptr) *error_out = CL_SUCCESS;
    return new int(static_cast<int>(properties[1]));
  }
  return fail(error_out, CL_INVALID_PROPERTY);
}

cl_int release_sync_fd(const int* semaphore) {
  if (*semaphore >= 0) close(*semaphore);
  delete semaphore;
  return CL_SUCCESS;
}

cl_int wait_for_sync_fds(cl_command_queue queue, cl_uint count, int* const* semaphores,
                         const cl_ulong* /*payloads*/, cl_uint wait_count, const cl_event* waits,
                         cl_event* event) {
  for (int* semaphore : std::span(semaphores, count)) {
    if (*semaphore < 0) die("a sync descriptor is waited for twice");
    pollfd watched{*semaphore, POLLIN};
    poll(&watched, 1, -1);
    close(std::exchange(*semaphore, -1));
  }
  log_line("sync-fd");
  return Command{queue, wait_count, waits, event}.skip();
}

}  // namespace

cl_mem import_dma_buf(cl_context context, int descriptor, cl_mem_flags flags, std::size_t bytes,
                      cl_int* error_out) {
  cl_mem memory = buffer_for(context, descriptor, flags, bytes, error_out);
  if (memory != nullptr) close(descriptor);
  return memory;
}

void* board_function(std::string_view name) {
  const Options& options = state().options;
  void* found = nullptr;
  const auto offer = [&](bool switched_on, std::string_view its_name, auto* function) {
    if (switched_on && name == its_name) found = reinterpret_cast<void*>(function);
  };
  offer(options.dma_buf == "arm", "clImportMemoryARM", import_as_arm);
  offer(options.dma_buf == "khr", "clEnqueueAcquireExternalMemObjectsKHR", &hand_over<true>);
  offer(options.dma_buf == "khr", "clEnqueueReleaseExternalMemObjectsKHR", &hand_over<false>);
  offer(options.egl_event, "clCreateEventFromEGLSyncKHR", event_from_egl);
  offer(options.sync_fd, "clCreateSemaphoreWithPropertiesKHR", semaphore_from);
  offer(options.sync_fd, "clReleaseSemaphoreKHR", release_sync_fd);
  offer(options.sync_fd, "clEnqueueWaitSemaphoresKHR", wait_for_sync_fds);
  return found;
}

}  // namespace glclbench::layer
