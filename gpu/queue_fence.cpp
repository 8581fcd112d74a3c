#include "gpu/queue_fence.hpp"

#include <memory>

#include "gpu/cl_devices.hpp"
#include "gpu/gl_objects.hpp"

namespace glclbench {

std::vector<QueueFence> queue_fences(const ClContext& cl) {
  std::vector<QueueFence> offered = egl_queue_fences(cl);
  if (!cl.shares() || !has_extension(cl.device(), "cl_khr_gl_event")) return offered;
  const auto create = cl_extension_function<cl_event (*)(cl_context, GLsync, cl_int*)>(
      cl.device(), "clCreateEventFromGLsyncKHR");
  const auto place = [&cl, create]() -> QueueWait {
    const auto fence = std::make_shared<GlFence>();
    fence->place();
    return [&cl, create, fence](const cl::CommandQueue& /*queue*/, std::vector<cl::Event>& events) {
      cl_int code = CL_SUCCESS;
      events.emplace_back(create(cl.context()(), fence->get(), &code));
      check_cl(code, "clCreateEventFromGLsyncKHR");
    };
  };
  if (create != nullptr) offered.push_back({"gl-event", true, place});
  return offered;
}

}  // namespace glclbench
