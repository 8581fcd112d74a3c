// No import takes an NT handle over, and Vulkan allows one export of each object (VUIDs
// VkMemoryGetWin32HandleInfoKHR-handleType-00663 and
// VkSemaphoreGetWin32HandleInfoKHR-handleType-01127). So all imports get the same handle, which is
// closed with the object.
#include "gpu/handles.hpp"

#include <bit>
#include <memory>
#include <string>

#include "gpu/cl_api.hpp"
#include "gpu/errors.hpp"
#include "gpu/gl_objects.hpp"
#include "platform/windows/win32.hpp"
// After windows.h.
#include <vulkan/vulkan_win32.h>

namespace glclbench {
namespace {

template <typename Request>
Lend lend_handle(PFN_vkGetDeviceProcAddr look_up, VkDevice device, const char* call,
                 const Request& request) {
  using Export = VkResult(VKAPI_PTR*)(VkDevice, const Request*, HANDLE*);
  const auto function = reinterpret_cast<Export>(look_up(device, call));
  if (function == nullptr) throw Unsupported(std::string("the Vulkan driver lacks ") + call);
  HANDLE exported = nullptr;
  check_export(function(device, &request, &exported), call);
  return [handle = std::shared_ptr<void>(owned(exported))](HandleType /*always opaque*/,
                                                           const Import& import) {
    import(reinterpret_cast<std::intptr_t>(handle.get()));
  };
}

}  // namespace

const OpaqueHandle& opaque_handle() {
  // CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR, which recent headers hide as experimental.
  constexpr std::uint32_t kClSemaphore = 0x2056;
  static constexpr OpaqueHandle kNtHandle{VK_KHR_EXTERNAL_MEMORY_WIN32_EXTENSION_NAME,
                                          VK_KHR_EXTERNAL_SEMAPHORE_WIN32_EXTENSION_NAME,
                                          VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_BIT,
                                          VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32_BIT,
                                          CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR,
                                          kClSemaphore,
                                          /*always_exportable=*/false};
  return kNtHandle;
}

Lend lend_memory(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkDeviceMemory memory) {
  return lend_handle(
      look_up, device, "vkGetMemoryWin32HandleKHR",
      VkMemoryGetWin32HandleInfoKHR{VK_STRUCTURE_TYPE_MEMORY_GET_WIN32_HANDLE_INFO_KHR, nullptr,
                                    memory, opaque_handle().vulkan_memory});
}

Lend lend_semaphore(PFN_vkGetDeviceProcAddr look_up, VkDevice device, VkSemaphore semaphore) {
  return lend_handle(
      look_up, device, "vkGetSemaphoreWin32HandleKHR",
      VkSemaphoreGetWin32HandleInfoKHR{VK_STRUCTURE_TYPE_SEMAPHORE_GET_WIN32_HANDLE_INFO_KHR,
                                       nullptr, semaphore, opaque_handle().vulkan_semaphore});
}

void require_gl_memory_handles() {
  if (GLAD_GL_EXT_memory_object_win32 == 0) {
    throw Unsupported(
        "GL cannot import memory. It takes a driver with GL_EXT_memory_object_win32.");
  }
}

void require_gl_semaphore_handles() {
  if (GLAD_GL_EXT_semaphore_win32 == 0) throw Unsupported("GL lacks GL_EXT_semaphore_win32");
}

const char* import_gl_memory(unsigned object, std::uint64_t bytes, std::intptr_t handle) {
  glImportMemoryWin32HandleEXT(object, bytes, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                               std::bit_cast<HANDLE>(handle));
  return "glImportMemoryWin32HandleEXT";
}

const char* import_gl_semaphore(unsigned object, std::intptr_t handle) {
  glImportSemaphoreWin32HandleEXT(object, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                                  std::bit_cast<HANDLE>(handle));
  return "glImportSemaphoreWin32HandleEXT";
}

}  // namespace glclbench
