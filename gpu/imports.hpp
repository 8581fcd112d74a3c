// Importing Vulkan's memory and semaphores into GL and OpenCL. Refusals throw Unsupported.
#pragma once

#include <span>
#include <vector>

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"
#include "gpu/vulkan.hpp"

namespace glclbench {

// The entry points of cl_khr_external_memory.
class ClImporter {
 public:
  // With an opaque handle where the driver takes one, else with a dma-buf.
  explicit ClImporter(const ClContext& cl);
  ClImporter(const ClContext& cl, HandleType type);

  [[nodiscard]] HandleType handle_type() const { return handle_type_; }

  [[nodiscard]] cl::Image2D image(const Exportable& memory, const Format& format, Size size) const;
  [[nodiscard]] cl::ImageGL image(const Exportable& memory, const Surface& surface,
                                  cl_mem_flags access) const;
  [[nodiscard]] cl::Buffer buffer(const Exportable& memory, std::size_t bytes,
                                  cl_mem_flags access) const;

  void acquire(const cl::CommandQueue& queue, std::span<const cl::Memory> objects, cl::Event* event,
               std::span<const cl::Event> after = {}) const;
  void release(const cl::CommandQueue& queue, std::span<const cl::Memory> objects,
               cl::Event* event) const;
  void acquire(const cl::CommandQueue& queue, const cl::Memory& memory, cl::Event* event) const {
    acquire(queue, {&memory, 1}, event);
  }
  void release(const cl::CommandQueue& queue, const cl::Memory& memory, cl::Event* event) const {
    release(queue, {&memory, 1}, event);
  }

 private:
  template <typename Create>
  cl_mem import(const Exportable& memory, const char* call, Create create) const;

  const ClContext& cl_;
  clEnqueueAcquireExternalMemObjectsKHR_fn acquire_;
  clEnqueueReleaseExternalMemObjectsKHR_fn release_;
  HandleType handle_type_;
};

// Whether cl_khr_external_memory takes dma-bufs.
bool imports_dma_bufs(const ClContext& cl);

GlObject import_into_gl(const Exportable& memory);

// One allocation that is a texture to GL and an image to OpenCL. Members go from the bottom up.
struct ImportedTexture {
  ImportedTexture(const VulkanDevice& vulkan, const ClImporter& importer, const Surface& surface,
                  cl_mem_flags access);

  Exportable memory;
  GlObject gl_memory;
  Texture texture;
  cl::ImageGL image;
};

// The same for a buffer.
struct ImportedBuffer {
  ImportedBuffer(const VulkanDevice& vulkan, const ClImporter& importer, std::size_t bytes,
                 cl_mem_flags access);

  Exportable memory;
  GlObject gl_memory, gl;
  cl::Buffer cl;
};

// The GL objects whose memory a semaphore guards.
struct GuardedObjects {
  std::vector<GLuint> buffers, textures;
};

// A binary semaphore that both APIs see. Each signal must be followed by exactly one wait.
class SharedSemaphore {
 public:
  SharedSemaphore(const VulkanDevice& vulkan, const ClContext& cl);

  void signal_from_gl(const GuardedObjects& objects) const;
  void wait_in_gl(const GuardedObjects& objects) const;
  void signal_from_gl(const Texture& texture) const {
    signal_from_gl(GuardedObjects{{}, {texture.id()}});
  }
  void wait_in_gl(const Texture& texture) const { wait_in_gl(GuardedObjects{{}, {texture.id()}}); }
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
