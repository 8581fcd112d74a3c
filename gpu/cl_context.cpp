#include "gpu/cl_context.hpp"

#include <fmt/format.h>

#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"
#include "gpu/texture.hpp"

namespace glclbench {

std::vector<cl_context_properties> sharing_properties(const cl::Device& device,
                                                      const GlContext& gl) {
  std::vector<cl_context_properties> list;
  for (const ContextProperty& property : gl.sharing_properties()) {
    list.insert(list.end(), {property.key, property.value});
  }
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  list.insert(list.end(),
              {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0});
  return list;
}

ClContext::ClContext(const ClDevice& info, const GlContext* gl)
    : info_(info), shares_(gl != nullptr), device_(find_cl_device(info)) {
  if (gl == nullptr) {
    context_ = cl::Context(device_);
    return;
  }
  // Intel's runtime accepts another vendor's context, and crashes at the first texture.
  if (!info.software && known_to_differ(gl->device(), info)) {
    throw Unsupported(fmt::format("GL runs on {} and OpenCL on {}, and two devices cannot share",
                                  gl->device().name, info.name));
  }
  // The extension string is no guide: NVIDIA's driver shares without it, and others list it and
  // fail.
  if (cl_extension_function<void*>(device_, "clGetGLContextInfoKHR") == nullptr) {
    throw Unsupported(
        fmt::format("{} has no GL sharing (clGetGLContextInfoKHR is null). It takes the OpenCL "
                    "driver of the GPU that runs GL.",
                    info.platform));
  }
  try {
    context_ = cl::Context(device_, sharing_properties(device_, *gl).data());
    if (info.sharing_listed) return;
    // PoCL accepts the properties, refuses a texture cleanly, and ends the process on a buffer.
    const Texture sample(kFormats.front(), {16, 16});
    glFinish();
    const cl::ImageGL shared(context_, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, sample.id());
  } catch (const cl::Error& error) {
    if (info.sharing_listed || !info.software) refuse(error.what(), error.err());
    throw Unsupported(
        fmt::format("{} has no GL sharing: {}. It takes the OpenCL driver of the GPU that runs GL.",
                    info.platform, cl_failure(error.what(), error.err())));
  }
}

const cl::CommandQueue& ClContext::queue(int index, bool profiled) {
  const cl_command_queue_properties properties = profiled ? CL_QUEUE_PROFILING_ENABLE : 0;
  const std::scoped_lock lock(queues_mutex_);
  return queues_.try_emplace({index, profiled}, context_, device_, properties).first->second;
}

cl::Buffer ClContext::buffer(cl_mem_flags flags, std::size_t bytes, void* host) const {
  const cl_ulong most = device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  if (bytes > most) {
    throw Unsupported(
        fmt::format(
            "a buffer of {} bytes is over the CL device's maximum of {} bytes; use a smaller size",
            bytes, most),
        Cause::kTooLarge);
  }
  cl_int code = CL_SUCCESS;
  cl::Buffer made(clCreateBuffer(context_(), flags, bytes, host, &code));
  if (code == CL_SUCCESS) return made;
  throw cl::Error(code, (flags & CL_MEM_USE_HOST_PTR) != 0
                            ? "clCreateBuffer with CL_MEM_USE_HOST_PTR"
                            : "clCreateBuffer");
}

const VulkanDevice& ClContext::vulkan(const std::string& uuid) {
  if (!vulkan_) vulkan_.emplace(uuid.empty() ? info_.uuid : uuid);
  return *vulkan_;
}

const cl::Program& ClContext::program(const std::string& source, const std::string& options) {
  if (const auto found = programs_.find({source, options}); found != programs_.end())
    return found->second;
  const auto start = std::chrono::steady_clock::now();
  cl::Program program(context_, source);
  try {
    program.build((options.empty() ? "-w" : "-w " + options).c_str());
  } catch (const cl::BuildError& error) {
    throw DriverError(cl_failure("clBuildProgram", error.err()) + ": " +
                      program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
  }
  build_time_ += std::chrono::steady_clock::now() - start;
  return programs_[{source, options}] = program;
}

const cl::Kernel& ClContext::empty_kernel() {
  if (empty_kernel_() == nullptr)
    empty_kernel_ = cl::Kernel(program("kernel void nothing(void) {}"), "nothing");
  return empty_kernel_;
}

PinnedMemory::PinnedMemory(ClContext& cl, std::size_t bytes, void* host)
    : PinnedMemory(
          cl, cl.buffer(host != nullptr ? CL_MEM_USE_HOST_PTR : CL_MEM_ALLOC_HOST_PTR, bytes, host),
          CL_MAP_WRITE_INVALIDATE_REGION) {}

PinnedMemory::PinnedMemory(ClContext& cl, cl::Buffer buffer, cl_map_flags use)
    : queue_(cl.queue()),
      buffer_(std::move(buffer)),
      data_(static_cast<std::byte*>(
          queue_.enqueueMapBuffer(buffer_, CL_TRUE, use, 0, buffer_.getInfo<CL_MEM_SIZE>()))) {}

PinnedMemory::~PinnedMemory() {
  if (buffer_() == nullptr) return;
  clEnqueueUnmapMemObject(queue_(), buffer_(), data_, 0, nullptr, nullptr);
  clFinish(queue_());
}

std::optional<double> device_microseconds(const cl::Event& event) {
  event.wait();
  return device_microseconds(event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>(),
                             event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                             event.getProfilingInfo<CL_PROFILING_COMMAND_END>());
}

std::optional<double> device_microseconds(cl_ulong queued_ns, cl_ulong start_ns, cl_ulong end_ns) {
  // NVIDIA's driver does not profile an acquire or a release. Their events have no time of queuing,
  // and keep the start and the end of some earlier command.
  if (queued_ns == 0) return std::nullopt;
  // rusticl gives the same small numbers for every event.
  if (end_ns <= start_ns + 1) return std::nullopt;
  return static_cast<double>(end_ns - start_ns) / 1000;
}

}  // namespace glclbench
