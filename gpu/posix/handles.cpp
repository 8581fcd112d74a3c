// An import that succeeds takes its descriptor over, so each gets a new one.
#include "gpu/handles.hpp"

#include "gpu/cl_api.hpp"
#include "gpu/errors.hpp"
#include "gpu/gl_objects.hpp"
#include "platform/descriptor.hpp"

namespace glclbench {
namespace {

template <typename Request>
void lend_descriptor(PFN_vkGetDeviceProcAddr look_up, VkDevice device, const char* call,
                     const Request& request, const Import& import) {
  using Export = VkResult (*)(VkDevice, const Request*, int*);
  int number = -1;
  check_export(reinterpret_cast<Export>(look_up(device, call))(device, &request, &number), call);
  Descriptor descriptor(number);
  import(number);
  descriptor.release();
}

}  // namespace

const OpaqueHandle& opaque_handle() {
  static constexpr OpaqueHandle kDescriptor{VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                            VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME,
                                            VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
                                            VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT,
                                            CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                            CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
                                            /*always_exportable=*/true};
  return kDescriptor;
}

Lend lend_memory(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkDeviceMemory memory) {
  return [=](HandleType type, const Import& import) {
    const VkMemoryGetFdInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory,
                                       type == HandleType::kDmaBuf
                                           ? VK_EXTERNAL_MEMORY_HANDLE_TYPE_DMA_BUF_BIT_EXT
                                           : opaque_handle().vulkan_memory};
    lend_descriptor(look_up, device, "vkGetMemoryFdKHR", request, import);
  };
}

Lend lend_semaphore(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkSemaphore semaphore) {
  return [=](HandleType /*always opaque*/, const Import& import) {
    const VkSemaphoreGetFdInfoKHR request{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr,
                                          semaphore, opaque_handle().vulkan_semaphore};
    lend_descriptor(look_up, device, "vkGetSemaphoreFdKHR", request, import);
  };
}

void require_gl_memory_handles() {
  if (GLAD_GL_EXT_memory_object_fd == 0) {
    throw Unsupported("GL cannot import memory. It takes a driver with GL_EXT_memory_object_fd.");
  }
}

void require_gl_semaphore_handles() {
  if (GLAD_GL_EXT_semaphore_fd == 0) throw Unsupported("GL lacks GL_EXT_semaphore_fd");
}

const char* import_gl_memory(unsigned object, std::uint64_t bytes, std::intptr_t handle) {
  glImportMemoryFdEXT(object, bytes, GL_HANDLE_TYPE_OPAQUE_FD_EXT, static_cast<GLint>(handle));
  return "glImportMemoryFdEXT";
}

const char* import_gl_semaphore(unsigned object, std::intptr_t handle) {
  glImportSemaphoreFdEXT(object, GL_HANDLE_TYPE_OPAQUE_FD_EXT, static_cast<GLint>(handle));
  return "glImportSemaphoreFdEXT";
}

}  // namespace glclbench
