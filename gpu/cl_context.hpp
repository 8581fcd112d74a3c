// An OpenCL context on one device, with its queues and built programs.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gpu/cl_api.hpp"
#include "gpu/devices.hpp"
#include "gpu/gl_context.hpp"
#include "gpu/vulkan.hpp"

namespace glclbench {

class ClContext {
 public:
  // With `gl`, a context that can share that one's objects; throws Unsupported if it is refused.
  explicit ClContext(const ClDevice& info, const GlContext* gl = nullptr);

  [[nodiscard]] const ClDevice& info() const { return info_; }
  [[nodiscard]] bool shares() const { return shares_; }
  [[nodiscard]] const cl::Device& device() const { return device_; }
  [[nodiscard]] const cl::Context& context() const { return context_; }
  // A GPU driver that runs on the CPU, such as rusticl on llvmpipe, still wants a GPU's shape.
  [[nodiscard]] bool wants_cpu_shape() const {
    return device_.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU &&
           info_.name.find("llvmpipe") == std::string::npos;
  }

  // In-order queues, made on first use. Profiling has a price, so it has queues of its own.
  // Any thread may call these two; the rest is for the thread that made the context.
  const cl::CommandQueue& queue(int index = 0, bool profiled = false);
  void finish() const {
    const std::scoped_lock lock(queues_mutex_);
    for (const auto& [key, queue] : queues_) clFinish(queue());
  }

  // Throws Unsupported, with both numbers, for more than the device allows.
  [[nodiscard]] cl::Buffer buffer(cl_mem_flags flags, std::size_t bytes,
                                  void* host = nullptr) const;

  // The Vulkan device that allocates for this one, found by the CL device's UUID unless another is
  // given. It is slow to make, so it is kept.
  const VulkanDevice& vulkan(const std::string& uuid = "");

  // Built once, without warnings. Throws DriverError with the compiler's log.
  const cl::Program& program(const std::string& source, const std::string& options = "");
  // Does nothing, but needs the device switched to OpenCL.
  const cl::Kernel& empty_kernel();
  void forget_programs() { programs_.clear(); }
  [[nodiscard]] std::chrono::steady_clock::duration build_time() const { return build_time_; }

 private:
  ClDevice info_;
  bool shares_;
  std::optional<VulkanDevice> vulkan_;
  cl::Device device_;
  cl::Context context_;
  mutable std::mutex queues_mutex_;
  std::map<std::pair<int, bool>, cl::CommandQueue> queues_;
  std::map<std::pair<std::string, std::string>, cl::Program> programs_;
  cl::Kernel empty_kernel_;
  std::chrono::steady_clock::duration build_time_{};
};

// A buffer that stays mapped: host memory that the driver has pinned, and can reach by DMA.
class PinnedMemory {
 public:
  // With `host`, pins that memory instead of allocating.
  PinnedMemory(ClContext& cl, std::size_t bytes, void* host = nullptr);
  // Keeps a buffer that is in host memory already mapped.
  PinnedMemory(ClContext& cl, cl::Buffer buffer, cl_map_flags use);
  PinnedMemory(PinnedMemory&&) = default;
  ~PinnedMemory();

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  std::byte* data_;
};

// The list for clCreateContext and clGetGLContextInfoKHR, with its closing zero.
std::vector<cl_context_properties> sharing_properties(const cl::Device& device,
                                                      const GlContext& gl);

// The event's time on the device; none where the driver does not tell.
std::optional<double> device_microseconds(const cl::Event& event);
std::optional<double> device_microseconds(cl_ulong queued_ns, cl_ulong start_ns, cl_ulong end_ns);

}  // namespace glclbench
