#include "bench/measuring/worker/capacity.hpp"

#include <fmt/format.h>

#include <limits>

#include "bench/measuring/worker/task.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"
#include "gpu/texture.hpp"

namespace glclbench {
namespace {

// A user's program has its own objects in each slot, and perhaps a copy of the frame.
std::size_t program_bytes(const Job& job) {
  if (!job.runs_program()) return 0;
  std::map<std::string, std::size_t> own;
  for (const Parameter& parameter : job.program.parameters(Parameter::kOwn))
    own[parameter.name] = job.program.bytes_of(parameter, job.format, job.size);
  std::size_t bytes = job.frame_bytes();
  for (const auto& [name, size] : own) bytes += size;
  return bytes;
}

// In each slot a texture with all its layers and levels, a buffer for the frame, the output, and
// the texture that it returns to. Besides, the reference, and but for latency the textures of
// the frames without a route.
std::size_t device_bytes(const Task& task) {
  const Job job = job_for(task);
  const std::size_t depth = task.frames_in_flight();
  const std::size_t output = OutputLayout(job).bytes(job.size.height) * (job.round_trip ? 2 : 1);
  const std::size_t samples = job.texture == TextureKind::kMsaa ? job.surface().bytes() : 0;
  const std::size_t textures = depth * job.route_surface().bytes() + samples;
  return job.frame_bytes() + depth * (job.frame_bytes() + output + program_bytes(job)) +
         textures * (task.depth ? 2 : 1);
}

double megabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e6; }

}  // namespace

void require_capacity(const Task& task, const WorkerDrivers& drivers, const GlDevice& gl) {
  const Job job = job_for(task);
  const std::size_t depth = task.frames_in_flight();
  const std::size_t output = OutputLayout(job).bytes(job.size.height);
  require_gl_size(job.surface());
  if (gl.software && job.texture == TextureKind::kMsaa && job.format.depth && job.format.packed()) {
    throw Unsupported("a software renderer's resolve changes 24-bit depths by one; use depth32f",
                      Cause::kImpossible);
  }
  // GL counts the bytes of a readback in a signed 32-bit integer.
  const std::size_t transfer = std::max(job.frame_bytes(), job.round_trip ? output : 0);
  if (transfer > std::numeric_limits<GLsizei>::max()) {
    throw Unsupported(
        fmt::format(
            "a frame of {} bytes is over GL's largest transfer, {} bytes; use a smaller size",
            transfer, std::numeric_limits<GLsizei>::max()),
        Cause::kTooLarge);
  }
  bool host_is_device = gl.software;
  for (const ClDevice& device : drivers.cl)
    host_is_device |= device.unified_memory || device.software;
  // The reference, a staging copy for each slot and one more for the limits, and the output's copy.
  const std::size_t needed = (2 + depth) * job.frame_bytes() +
                             output * (job.round_trip ? 1 + depth : 1) +
                             (host_is_device ? device_bytes(task) : 0);
  const std::size_t available = available_host_bytes();
  if (needed > available / 10 * 9) {
    throw Unsupported(
        fmt::format("the case needs about {:.0f} MB of host memory, and {:.0f} MB are available; "
                    "use a smaller size or depth",
                    megabytes(needed), megabytes(available)),
        Cause::kTooLarge);
  }
}

std::string memory_figures(const Task& task, const WorkerDrivers& drivers) {
  const Job job = job_for(task);
  const std::string needs = fmt::format("the case needs about {} bytes", device_bytes(task));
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
