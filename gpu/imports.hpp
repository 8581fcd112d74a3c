// Importing Vulkan's memory and semaphores into GL and OpenCL. Refusals throw Unsupported.
#pragma once

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"
#include "gpu/vulkan.hpp"

namespace glclbench {

// The entry points of cl_khr_external_memory.
class ClImporter {
 public:
  explicit ClImporter(const ClContext& cl);

  [[nodiscard]] cl::Image2D image(const Exportable& memory, const Format& format, Size size) const;
  void acquire(const cl::CommandQueue& queue, const cl::Memory& memory, cl::Event* event) const;
  void release(const cl::CommandQueue& queue, const cl::Memory& memory, cl::Event* event) const;

 private:
  using CreateImage = cl_mem (*)(cl_context, const cl_ulong*, cl_mem_flags, const cl_image_format*,
                                 const cl_image_desc*, void*, cl_int*);
  const ClContext& cl_;
  CreateImage create_image_;
  clEnqueueAcquireExternalMemObjectsKHR_fn acquire_;
  clEnqueueReleaseExternalMemObjectsKHR_fn release_;
};

GlObject import_into_gl(const Exportable& memory);

// A binary semaphore that both APIs see. Each signal must be followed by exactly one wait.
class SharedSemaphore {
 public:
  SharedSemaphore(const VulkanDevice& vulkan, const ClContext& cl);

  void signal_from_gl(const Texture& texture) const;
  void wait_in_gl(const Texture& texture) const;
  void signal_from_cl(const cl::CommandQueue& queue) const;
  void wait_in_cl(const cl::CommandQueue& queue) const;

 private:
  Exportable exported_;
  GlObject gl_;
  std::shared_ptr<_cl_semaphore_khr> cl_;
  clEnqueueSignalSemaphoresKHR_fn signal_;
  clEnqueueWaitSemaphoresKHR_fn wait_;
};

}  // namespace glclbench
