// An EGL fence, as an OpenCL event or as a sync descriptor in an OpenCL semaphore.
#include <array>
#include <memory>

#include "gpu/cl_devices.hpp"
#include "gpu/posix/egl.hpp"
#include "gpu/queue_fence.hpp"
#include "platform/descriptor.hpp"

namespace glclbench {
namespace {

std::shared_ptr<void> placed_fence(EGLDisplay display, EGLenum type) {
  EGLSync sync = eglCreateSync(display, type, nullptr);
  require_egl(sync != EGL_NO_SYNC, "eglCreateSync");
  glFlush();
  return {sync, [display](EGLSync own) { eglDestroySync(display, own); }};
}

void add_egl_event(const ClContext& cl, std::vector<QueueFence>& offered) {
  if (!has_extension(cl.device(), "cl_khr_egl_event") || !has_egl_extension("EGL_KHR_fence_sync"))
    return;
  const auto create = cl_extension_function<cl_event (*)(cl_context, EGLSync, EGLDisplay, cl_int*)>(
      cl.device(), "clCreateEventFromEGLSyncKHR");
  const auto place = [&cl, create, display = eglGetCurrentDisplay()]() -> QueueWait {
    return [&cl, create, display, fence = placed_fence(display, EGL_SYNC_FENCE)](
               const cl::CommandQueue& /*queue*/, std::vector<cl::Event>& events) {
      cl_int code = CL_SUCCESS;
      events.emplace_back(create(cl.context()(), fence.get(), display, &code));
      check_cl(code, "clCreateEventFromEGLSyncKHR");
    };
  };
  if (create != nullptr) offered.push_back({"egl-event", true, place});
}

// A sync descriptor signals once, so each frame has a semaphore of its own.
struct SyncFdCalls {
  explicit SyncFdCalls(const cl::Device& device)
      : create(
            cl_extension_function<decltype(create)>(device, "clCreateSemaphoreWithPropertiesKHR")),
        release(cl_extension_function<decltype(release)>(device, "clReleaseSemaphoreKHR")),
        wait(cl_extension_function<decltype(wait)>(device, "clEnqueueWaitSemaphoresKHR")) {}

  [[nodiscard]] QueueWait place(cl_context context) const {
    Descriptor descriptor(
        duplicate(display, placed_fence(display, EGL_SYNC_NATIVE_FENCE_ANDROID).get()));
    require_egl(static_cast<bool>(descriptor), "eglDupNativeFenceFDANDROID");
    const std::array<cl_semaphore_properties_khr, 5> properties = {
        CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_HANDLE_SYNC_FD_KHR,
        static_cast<cl_ulong>(descriptor.get()), 0};
    cl_int code = CL_SUCCESS;
    cl_semaphore_khr made = create(context, properties.data(), &code);
    check_cl(code, "clCreateSemaphoreWithPropertiesKHR");
    descriptor.release();
    return [enqueue = wait, semaphore = std::shared_ptr<_cl_semaphore_khr>(made, release)](
               const cl::CommandQueue& queue, std::vector<cl::Event>& /*events*/) {
      cl_semaphore_khr handle = semaphore.get();
      const cl_int outcome = enqueue(queue(), 1, &handle, nullptr, 0, nullptr, nullptr);
      check_cl(outcome, "clEnqueueWaitSemaphoresKHR");
    };
  }

  clCreateSemaphoreWithPropertiesKHR_fn create;
  clReleaseSemaphoreKHR_fn release;
  clEnqueueWaitSemaphoresKHR_fn wait;
  PFNEGLDUPNATIVEFENCEFDANDROIDPROC duplicate =
      egl_function<PFNEGLDUPNATIVEFENCEFDANDROIDPROC>("eglDupNativeFenceFDANDROID");
  EGLDisplay display = eglGetCurrentDisplay();
};

void add_sync_fd(const ClContext& cl, std::vector<QueueFence>& offered) {
  if (!has_extension(cl.device(), "cl_khr_external_semaphore_sync_fd") ||
      !has_egl_extension("EGL_ANDROID_native_fence_sync")) {
    return;
  }
  const SyncFdCalls calls(cl.device());
  if (calls.create == nullptr || calls.release == nullptr || calls.wait == nullptr) return;
  offered.push_back({"sync-fd", false, [&cl, calls] { return calls.place(cl.context()()); }});
}

}  // namespace

std::vector<QueueFence> egl_queue_fences(const ClContext& cl) {
  std::vector<QueueFence> offered;
  add_egl_event(cl, offered);
  add_sync_fd(cl, offered);
  return offered;
}

}  // namespace glclbench
