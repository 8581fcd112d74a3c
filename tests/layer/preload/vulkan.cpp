// As much of Vulkan as exporting memory and semaphores takes, with a device for each GL GPU. The
// library has the loader's soname, so a program that opens the loader gets this.
#define VK_NO_PROTOTYPES
#include <sys/mman.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#include <cstring>
#include <filesystem>
#include <string>

#include "tests/layer/posix/descriptors.hpp"
#include "tests/layer/preload/preload.hpp"

extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(void* owner, const char* name);

namespace glclbench::layer {
namespace {

// Every handle but a physical device is one of these. Memory and semaphores have a descriptor.
struct VulkanObject {
  int descriptor = -1;
};

template <typename Item>
VkResult enumerate(const std::vector<Item>& items, std::uint32_t* count, Item* out) {
  *count = out == nullptr ? items.size() : std::min<std::size_t>(*count, items.size());
  if (out != nullptr) std::copy_n(items.begin(), *count, out);
  return VK_SUCCESS;
}

VkResult list_gpus(void* /*instance*/, std::uint32_t* count, const Gpu** out) {
  return enumerate(gl_gpus(), count, out);
}

VkResult list_extensions(void* /*gpu*/, const char* /*layer*/, std::uint32_t* count,
                         VkExtensionProperties* out) {
  return enumerate<VkExtensionProperties>({{VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME},
                                           {VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME},
                                           {VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME}},
                                          count, out);
}

void describe_gpu(const Gpu* gpu, VkBaseOutStructure* chain) {
  for (; chain != nullptr; chain = chain->pNext) {
    if (chain->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES) continue;
    std::memcpy(reinterpret_cast<VkPhysicalDeviceIDProperties*>(chain)->deviceUUID,
                gpu->gl_uuid().data(), VK_UUID_SIZE);
  }
}

void describe_memory(void* /*gpu*/, VkPhysicalDeviceMemoryProperties* out) {
  *out = {.memoryTypeCount = 1, .memoryTypes = {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}}};
}

// No GPU stores three bytes to a pixel.
VkResult check_format(void* /*gpu*/, VkFormat format) {
  return format == VK_FORMAT_R8G8B8_UNORM ? VK_ERROR_FORMAT_NOT_SUPPORTED : VK_SUCCESS;
}

void state_needs(void* /*device*/, void* /*object*/, VkMemoryRequirements* out) {
  *out = {.size = 1, .alignment = 1, .memoryTypeBits = 1};
}

VkResult succeed() { return VK_SUCCESS; }

VkResult make_instance(void* /*info*/, void* /*allocator*/, VulkanObject** out) {
  *out = new VulkanObject;
  return VK_SUCCESS;
}

VkResult make_object(void* /*owner*/, void* info, void* allocator, VulkanObject** out) {
  return make_instance(info, allocator, out);
}

VkResult make_memory(void* /*device*/, void* /*info*/, void* /*allocator*/, VulkanObject** out) {
  *out = new VulkanObject{memfd_create("pretend Vulkan memory", MFD_CLOEXEC)};
  return VK_SUCCESS;
}

VkResult make_semaphore(void* /*device*/, void* /*info*/, void* /*allocator*/, VulkanObject** out) {
  *out = new VulkanObject{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
  return VK_SUCCESS;
}

template <typename Info, auto Handle>
VkResult export_descriptor(void* /*device*/, const Info* info, int* out) {
  *out = dup(reinterpret_cast<const VulkanObject*>(info->*Handle)->descriptor);
  return VK_SUCCESS;
}

void destroy_owner(VulkanObject* object) { delete object; }

void destroy_object(void* /*device*/, VulkanObject* object) {
  if (object->descriptor >= 0) close(object->descriptor);
  delete object;
}

// An import closes its descriptor. One that is still open was refused, and then forgotten.
void free_memory(void* device, VulkanObject* memory) {
  const std::uint64_t allocation = allocation_of(memory->descriptor);
  destroy_object(device, memory);
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code gone;
    if (std::filesystem::read_symlink(entry, gone).string().starts_with("/memfd:pretend") &&
        allocation_of(std::stoi(entry.path().filename())) == allocation) {
      die("a descriptor of Vulkan's memory was neither imported nor closed");
    }
  }
}

}  // namespace
}  // namespace glclbench::layer

PFN_vkVoidFunction vkGetInstanceProcAddr(void* /*owner*/, const char* name) {
  using namespace glclbench::layer;
  static const std::vector<NamedFunction> functions = {
      {"vkGetInstanceProcAddr", vkGetInstanceProcAddr},
      {"vkGetDeviceProcAddr", vkGetInstanceProcAddr},
      {"vkCreateInstance", make_instance},
      {"vkEnumeratePhysicalDevices", list_gpus},
      {"vkEnumerateDeviceExtensionProperties", list_extensions},
      {"vkGetPhysicalDeviceProperties2", describe_gpu},
      {"vkGetPhysicalDeviceMemoryProperties", describe_memory},
      {"vkGetPhysicalDeviceImageFormatProperties", check_format},
      {"vkCreateDevice", make_object},
      {"vkCreateImage", make_object},
      {"vkCreateBuffer", make_object},
      {"vkGetImageMemoryRequirements", state_needs},
      {"vkGetBufferMemoryRequirements", state_needs},
      {"vkAllocateMemory", make_memory},
      {"vkBindImageMemory", succeed},
      {"vkBindBufferMemory", succeed},
      {"vkGetMemoryFdKHR", &export_descriptor<VkMemoryGetFdInfoKHR, &VkMemoryGetFdInfoKHR::memory>},
      {"vkCreateSemaphore", make_semaphore},
      {"vkGetSemaphoreFdKHR",
       &export_descriptor<VkSemaphoreGetFdInfoKHR, &VkSemaphoreGetFdInfoKHR::semaphore>},
      {"vkDestroySemaphore", destroy_object},
      {"vkDestroyImage", destroy_object},
      {"vkDestroyBuffer", destroy_object},
      {"vkFreeMemory", free_memory},
      {"vkDestroyDevice", destroy_owner},
      {"vkDestroyInstance", destroy_owner}};
  return find_named(functions, name);
}
