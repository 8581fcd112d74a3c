#include "gpu/vulkan.hpp"

#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <fmt/format.h>
#include <vulkan/vulkan_core.h>

#include <array>
#include <vector>

#include "gpu/devices.hpp"
#include "gpu/errors.hpp"

// A Vulkan function, looked up through `state`'s instance.
#define VULKAN(state, name) reinterpret_cast<PFN_##name>((state).function(#name))

namespace glclbench {
namespace {

constexpr auto kOpaqueMemory = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
constexpr auto kOpaqueSemaphore = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;

void require_vulkan(VkResult result, std::string_view call) {
  if (result == VK_SUCCESS) return;
  const std::string message = fmt::format("{} gave VkResult {}", call, static_cast<int>(result));
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
    throw OutOfMemory(message);
  }
  throw Unsupported(message + (result == VK_ERROR_FORMAT_NOT_SUPPORTED
                                   ? " (VK_ERROR_FORMAT_NOT_SUPPORTED); use a four-channel format"
                                   : "; install or update the GPU's Vulkan driver"));
}

VkFormat vulkan_format(const Format& format) {
  if (format.channel_bytes == 4) return VK_FORMAT_R32G32B32A32_SFLOAT;
  if (format.floats) return VK_FORMAT_R16G16B16A16_SFLOAT;
  if (format.channel_bytes == 2) return VK_FORMAT_R16G16B16A16_UNORM;
  if (format.channels == 1) return VK_FORMAT_R8_UNORM;
  if (format.channels == 3) return VK_FORMAT_R8G8B8_UNORM;
  return VK_FORMAT_R8G8B8A8_UNORM;  // mutable, so GL may see it as sRGB
}

}  // namespace

struct VulkanDevice::State {
  PFN_vkGetInstanceProcAddr lookup = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;

  ~State() {
    if (device != VK_NULL_HANDLE) VULKAN(*this, vkDestroyDevice)(device, nullptr);
    if (instance != VK_NULL_HANDLE) VULKAN(*this, vkDestroyInstance)(instance, nullptr);
  }

  [[nodiscard]] PFN_vkVoidFunction function(const char* name) const {
    return lookup(instance, name);
  }

  void pick(const std::string& uuid) {
    std::uint32_t count = 0;
    VULKAN(*this, vkEnumeratePhysicalDevices)(instance, &count, nullptr);
    std::vector<VkPhysicalDevice> candidates(count);
    VULKAN(*this, vkEnumeratePhysicalDevices)(instance, &count, candidates.data());
    for (VkPhysicalDevice candidate : candidates) {
      VkPhysicalDeviceIDProperties id{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
      VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &id};
      VULKAN(*this, vkGetPhysicalDeviceProperties2)(candidate, &properties);
      if (uuid_text(id.deviceUUID) == uuid) physical = candidate;
    }
    if (physical == VK_NULL_HANDLE) {
      throw Unsupported(
          "no Vulkan device has the GL device's UUID; install the GPU's Vulkan driver");
    }
  }

  [[nodiscard]] std::uint32_t device_local_type(std::uint32_t allowed) const {
    VkPhysicalDeviceMemoryProperties memory{};
    VULKAN(*this, vkGetPhysicalDeviceMemoryProperties)(physical, &memory);
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const auto flags = memory.memoryTypes[type].propertyFlags;
      if ((allowed >> type & 1) != 0 && (flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0)
        return type;
    }
    throw Unsupported("Vulkan has no device-local memory for the image; use a shared route");
  }
};

VulkanDevice::VulkanDevice(const std::string& uuid) : state_(std::make_shared<State>()) {
  State& state = *state_;
  // Never closed: drivers leave exit handlers behind.
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (loader == nullptr) throw Unsupported("there is no Vulkan loader; install libvulkan1");
  state.lookup =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
  require_vulkan(VULKAN(state, vkCreateInstance)(&instance, nullptr, &state.instance),
                 "vkCreateInstance");
  state.pick(uuid);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  constexpr std::array kExtensions = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                      VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
  const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = kExtensions.size(),
                                  .ppEnabledExtensionNames = kExtensions.data()};
  require_vulkan(VULKAN(state, vkCreateDevice)(state.physical, &device, nullptr, &state.device),
                 "vkCreateDevice with external memory");
}

Exportable VulkanDevice::image_memory(const Format& format, Size size) const {
  struct Owner {
    std::shared_ptr<State> state;
    VkImage image = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    ~Owner() {
      VULKAN(*state, vkDestroyImage)(state->device, image, nullptr);
      VULKAN(*state, vkFreeMemory)(state->device, memory, nullptr);
    }
  };
  const State& state = *state_;
  const auto owner = std::make_shared<Owner>();
  owner->state = state_;

  const VkExternalMemoryImageCreateInfo external{
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr, kOpaqueMemory};
  const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .pNext = &external,
                                .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = vulkan_format(format),
                                .extent = {static_cast<std::uint32_t>(size.width),
                                           static_cast<std::uint32_t>(size.height), 1},
                                .mipLevels = 1,
                                .arrayLayers = 1,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .tiling = VK_IMAGE_TILING_OPTIMAL,
                                .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  VkImageFormatProperties allowed{};
  require_vulkan(VULKAN(state, vkGetPhysicalDeviceImageFormatProperties)(
                     state.physical, image.format, image.imageType, image.tiling, image.usage,
                     image.flags, &allowed),
                 "vkGetPhysicalDeviceImageFormatProperties");
  require_vulkan(VULKAN(state, vkCreateImage)(state.device, &image, nullptr, &owner->image),
                 "vkCreateImage");

  VkMemoryRequirements needs{};
  VULKAN(state, vkGetImageMemoryRequirements)(state.device, owner->image, &needs);
  const VkMemoryDedicatedAllocateInfo dedicated{VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                nullptr, owner->image};
  const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                            &dedicated, kOpaqueMemory};
  const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported,
                                        needs.size, state.device_local_type(needs.memoryTypeBits)};
  require_vulkan(
      VULKAN(state, vkAllocateMemory)(state.device, &allocation, nullptr, &owner->memory),
      "vkAllocateMemory");
  require_vulkan(VULKAN(state, vkBindImageMemory)(state.device, owner->image, owner->memory, 0),
                 "vkBindImageMemory");
  const auto new_fd = [owner] {
    const VkMemoryGetFdInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr,
                                       owner->memory, kOpaqueMemory};
    int fd = -1;
    require_vulkan(VULKAN(*owner->state, vkGetMemoryFdKHR)(owner->state->device, &request, &fd),
                   "vkGetMemoryFdKHR");
    return fd;
  };
  return {owner, new_fd, needs.size};
}

Exportable VulkanDevice::semaphore() const {
  const VkExportSemaphoreCreateInfo exported{VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                             nullptr, kOpaqueSemaphore};
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported};
  VkSemaphore handle = VK_NULL_HANDLE;
  require_vulkan(VULKAN(*state_, vkCreateSemaphore)(state_->device, &info, nullptr, &handle),
                 "vkCreateSemaphore");
  const std::shared_ptr<void> owner(nullptr, [state = state_, handle](void*) {
    VULKAN(*state, vkDestroySemaphore)(state->device, handle, nullptr);
  });
  const auto new_fd = [state = state_, handle] {
    const VkSemaphoreGetFdInfoKHR request{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr,
                                          handle, kOpaqueSemaphore};
    int fd = -1;
    require_vulkan(VULKAN(*state, vkGetSemaphoreFdKHR)(state->device, &request, &fd),
                   "vkGetSemaphoreFdKHR");
    return fd;
  };
  return {owner, new_fd};
}

}  // namespace glclbench
