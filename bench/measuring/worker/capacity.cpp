#include "bench/measuring/worker/capacity.hpp"

#include <fmt/format.h>

#include <limits>

#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"
#include "gpu/gl_objects.hpp"

namespace glclbench {
namespace {

// A texture, a buffer for the frame and the output in each slot, and the reference.
std::size_t device_bytes(const Job& job, int depth) {
  return job.frame_bytes() +
         depth * (2 * job.frame_bytes() + OutputLayout(job).bytes(job.size.height));
}

double megabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e6; }

}  // namespace

void require_capacity(const Job& job, int depth, const WorkerDrivers& drivers, const GlDevice& gl) {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  if (std::max(job.size.width, job.size.height) > side) {
    throw Unsupported(fmt::format("{}x{} is over GL's largest texture, {}x{}; use a smaller size",
                                  job.size.width, job.size.height, side, side), Cause::kTooLarge);
  }
  // GL counts the bytes of a readback in a signed 32-bit integer.
  if (job.frame_bytes() > std::numeric_limits<GLsizei>::max()) {
    throw Unsupported(fmt::format(
        "a frame of {} bytes is over GL's largest transfer, {} bytes; use a smaller size",
        job.frame_bytes(), std::numeric_limits<GLsizei>::max()), Cause::kTooLarge);
  }
  bool host_is_device = gl.software;
  for (const ClDevice& device : drivers.cl)
    host_is_device |= device.unified_memory || device.software;
  // The reference, a staging copy for each slot and one more for the limits, and the output's copy.
  const std::size_t needed = (2 + depth) * job.frame_bytes() +
                             OutputLayout(job).bytes(job.size.height) +
                             (host_is_device ? device_bytes(job, depth) : 0);
  const std::size_t available = available_host_bytes();
  if (needed > available / 10 * 9) {
    throw Unsupported(
        fmt::format("the case needs about {:.0f} MB of host memory, and {:.0f} MB are available; "
                    "use a smaller size or depth",
                    megabytes(needed), megabytes(available)), Cause::kTooLarge);
  }
}

std::string memory_figures(const Job& job, int depth, const WorkerDrivers& drivers) {
  const std::string needs = fmt::format("the case needs about {} bytes", device_bytes(job, depth));
  if (drivers.cl.empty())
    return fmt::format("{}, and the host has {}; use a smaller size or depth", needs,
                       available_host_bytes());
  const cl::Device device = find_cl_device(drivers.cl.front());
  return fmt::format(
      "{}, {} for a frame, and the CL device has {}, at most {} in one piece; use a smaller size "
      "or depth",
      needs, job.frame_bytes(), device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
}

}  // namespace glclbench
