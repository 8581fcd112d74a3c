// The handles through which Vulkan's memory and semaphores reach GL and OpenCL: file descriptors,
// or on Windows NT handles. Each system's half of gpu/ defines these.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

#include "gpu/vulkan.hpp"

namespace glclbench {

// What each API calls the system's opaque handle.
struct OpaqueHandle {
  const char* vulkan_memory_extension;
  const char* vulkan_semaphore_extension;
  VkExternalMemoryHandleTypeFlagBits vulkan_memory;
  VkExternalSemaphoreHandleTypeFlagBits vulkan_semaphore;
  std::uint32_t cl_memory, cl_semaphore;
  // Whether the known drivers export whatever they create. If not, Vulkan is asked first.
  bool always_exportable;
};
const OpaqueHandle& opaque_handle();

// The device must outlive the result's last call.
Lend lend_memory(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkDeviceMemory memory);
Lend lend_semaphore(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkSemaphore semaphore);

// These throw Unsupported where GL lacks the extension.
void require_gl_memory_handles();
void require_gl_semaphore_handles();
// These return the GL function's name, and leave its error to the caller.
const char* import_gl_memory(unsigned object, std::uint64_t bytes, std::intptr_t handle);
const char* import_gl_semaphore(unsigned object, std::intptr_t handle);

// For the halves. Throws Unsupported or OutOfMemory.
void check_export(VkResult result, const char* call);

}  // namespace glclbench
