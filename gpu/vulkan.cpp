#include "gpu/vulkan.hpp"

#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>
#include <vulkan/vulkan_raii.hpp>

#include "gpu/devices.hpp"
#include "gpu/errors.hpp"
#include "gpu/handles.hpp"
#include "platform/library.hpp"
#include "platform/system.hpp"

namespace glclbench {
namespace {

using MemoryHandle = vk::ExternalMemoryHandleTypeFlagBits;
constexpr const char* kUpdateVulkan = "; install or update the GPU's Vulkan driver";

MemoryHandle vulkan_handle(HandleType type) {
  return type == HandleType::kOpaque ? MemoryHandle(opaque_handle().vulkan_memory)
                                     : MemoryHandle::eDmaBufEXT;
}

// Runs `work`, and turns Vulkan's errors into refusals.
auto refusing(const auto& work) try {
  return work();
} catch (const vk::OutOfDeviceMemoryError& error) {
  throw OutOfMemory(error.what());
} catch (const vk::OutOfHostMemoryError& error) {
  throw OutOfMemory(error.what());
} catch (const vk::FormatNotSupportedError& error) {
  throw Unsupported(std::string("Vulkan has no such image on this device: ") + error.what());
} catch (const vk::SystemError& error) {
  throw Unsupported(error.what() + std::string(kUpdateVulkan));
}

// Images are made mutable, so GL may see an RGBA8 one as sRGB, or through an integer view.
vk::Format vulkan_format(const Format& format) {
#define VULKAN_COLUMN(name, members, internal, layout, gl_type, order, cl_type, vulkan) \
  vk::Format::e##vulkan,
  constexpr std::array kColumn = {GLCLBENCH_ALL_FORMATS(VULKAN_COLUMN)};
#undef VULKAN_COLUMN
  return kColumn.at(format_index(format.name));
}

vk::ImageCreateInfo image_info(const Surface& surface) {
  using Usage = vk::ImageUsageFlagBits;
  const bool deep = surface.kind == TextureKind::k3d;
  const auto layers = static_cast<std::uint32_t>(surface.info().layers);
  const Size base = surface.level_size(0);
  vk::ImageCreateInfo info{
      .flags = vk::ImageCreateFlagBits::eMutableFormat,
      .imageType = deep ? vk::ImageType::e3D : vk::ImageType::e2D,
      .format = vulkan_format(surface.format),
      .extent = {static_cast<std::uint32_t>(base.width), static_cast<std::uint32_t>(base.height),
                 deep ? layers : 1},
      .mipLevels = static_cast<std::uint32_t>(surface.levels()),
      .arrayLayers = deep ? 1 : layers,
      .usage = Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst |
               (surface.format.depth ? vk::ImageUsageFlags(Usage::eDepthStencilAttachment)
                                     : Usage::eStorage | Usage::eColorAttachment)};
  if (surface.kind == TextureKind::kCube) info.flags |= vk::ImageCreateFlagBits::eCubeCompatible;
  return info;
}

// Making an object for a handle type that the driver does not export is undefined.
void require_exportable(const char* what, const auto& ask) {
  if (!opaque_handle().always_exportable && !ask()) {
    throw Unsupported(std::string("the Vulkan driver does not export ") + what);
  }
}

bool exportable(const vk::ExternalMemoryProperties& memory) {
  return static_cast<bool>(memory.externalMemoryFeatures &
                           vk::ExternalMemoryFeatureFlagBits::eExportable);
}

PFN_vkGetInstanceProcAddr vulkan_loader() {
  void* loader = load_library(OptionalLibrary::kVulkan);
  if (loader == nullptr) {
    throw Unsupported(std::string("there is no Vulkan loader; ") +
                      this_system().remedies.no_vulkan);
  }
  return find_function<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr", loader);
}

vk::raii::PhysicalDevice physical_device(const vk::raii::Instance& instance,
                                         const std::string& uuid) {
  for (vk::raii::PhysicalDevice& device : instance.enumeratePhysicalDevices()) {
    const auto properties =
        device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceIDProperties>();
    const std::array<std::uint8_t, VK_UUID_SIZE>& own =
        properties.get<vk::PhysicalDeviceIDProperties>().deviceUUID;
    if (uuid_text(own) == uuid) return std::move(device);
  }
  throw Unsupported("no Vulkan device has the GL device's UUID; install the GPU's Vulkan driver");
}

}  // namespace

struct VulkanDevice::State {
  static constexpr vk::ApplicationInfo kApplication{.apiVersion = VK_API_VERSION_1_1};

  explicit State(const std::string& uuid)
      : instance(context, vk::InstanceCreateInfo{.pApplicationInfo = &kApplication}),
        physical(physical_device(instance, uuid)),
        device(open()) {}

  [[nodiscard]] bool offers(std::string_view extension) const {
    const std::vector<vk::ExtensionProperties> all = physical.enumerateDeviceExtensionProperties();
    return std::any_of(all.begin(), all.end(),
                       [&](const auto& one) { return extension == one.extensionName.data(); });
  }

  void require(const char* extension) const {
    if (!offers(extension)) throw Unsupported(std::string("the Vulkan driver lacks ") + extension);
  }

  [[nodiscard]] vk::raii::Device open() const {
    require(opaque_handle().vulkan_memory_extension);
    std::vector<const char*> extensions = {opaque_handle().vulkan_memory_extension,
                                           opaque_handle().vulkan_semaphore_extension,
                                           VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME};
    std::erase_if(extensions, [&](const char* name) { return !offers(name); });
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueCount = 1, .pQueuePriorities = &priority};
    return {physical, vk::DeviceCreateInfo{
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &queue,
                          .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                          .ppEnabledExtensionNames = extensions.data()}};
  }

  [[nodiscard]] std::uint32_t device_local_type(std::uint32_t allowed) const {
    const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const auto flags = memory.memoryTypes[type].propertyFlags;
      if ((allowed >> type & 1) != 0 && (flags & vk::MemoryPropertyFlagBits::eDeviceLocal)) {
        return type;
      }
    }
    throw Unsupported("Vulkan has no device-local memory for the frame");
  }

  // Lends the object's handles, and keeps its owner as long as that is possible.
  template <typename Object>
  Lend lend(auto lend_handles, Object object, std::shared_ptr<void> owner) const {
    return [owner = std::move(owner),
            handles = lend_handles(device.getDispatcher()->vkGetDeviceProcAddr,
                                   static_cast<VkDevice>(*device),
                                   static_cast<typename Object::CType>(object))](
               HandleType type, const Import& import) { handles(type, import); };
  }

  // Gives an image or a buffer its memory. The result keeps both, and the device.
  template <typename Object>
  static Exportable backed(const std::shared_ptr<State>& state, Object object,
                           const vk::MemoryDedicatedAllocateInfo& dedicated,
                           vk::ExternalMemoryHandleTypeFlags handles) {
    struct Owner {
      std::shared_ptr<State> state;
      vk::raii::DeviceMemory memory;
      Object object;
    };
    const vk::MemoryRequirements needs = object.getMemoryRequirements();
    const vk::ExportMemoryAllocateInfo exported{.pNext = &dedicated, .handleTypes = handles};
    vk::raii::DeviceMemory memory(
        state->device,
        vk::MemoryAllocateInfo{.pNext = &exported,
                               .allocationSize = needs.size,
                               .memoryTypeIndex = state->device_local_type(needs.memoryTypeBits)});
    object.bindMemory(*memory, 0);
    const auto owner = std::make_shared<Owner>(Owner{state, std::move(memory), std::move(object)});
    return {state->lend(lend_memory, *owner->memory, owner), needs.size};
  }

  vk::raii::Context context{vulkan_loader()};
  vk::raii::Instance instance;
  vk::raii::PhysicalDevice physical;
  vk::raii::Device device;
};

VulkanDevice::VulkanDevice(const std::string& uuid)
    : state_(refusing([&] { return std::make_shared<State>(uuid); })) {}

Exportable VulkanDevice::image_memory(const Surface& surface) const {
  return refusing([&] {
    const vk::ExternalMemoryImageCreateInfo external{.handleTypes =
                                                         vulkan_handle(HandleType::kOpaque)};
    vk::ImageCreateInfo info = image_info(surface);
    info.pNext = &external;
    // Creating an image that the device lacks is undefined, so ask first.
    std::ignore = state_->physical.getImageFormatProperties(info.format, info.imageType,
                                                            info.tiling, info.usage, info.flags);
    require_exportable("this image", [&] {
      const vk::PhysicalDeviceExternalImageFormatInfo handle{
          .handleType = vulkan_handle(HandleType::kOpaque)};
      const auto answer = state_->physical.getImageFormatProperties2<
          vk::ImageFormatProperties2, vk::ExternalImageFormatProperties>({.pNext = &handle,
                                                                          .format = info.format,
                                                                          .type = info.imageType,
                                                                          .tiling = info.tiling,
                                                                          .usage = info.usage,
                                                                          .flags = info.flags});
      return exportable(answer.get<vk::ExternalImageFormatProperties>().externalMemoryProperties);
    });
    vk::raii::Image image(state_->device, info);
    const vk::MemoryDedicatedAllocateInfo dedicated{.image = *image};
    return State::backed(state_, std::move(image), dedicated, external.handleTypes);
  });
}

Exportable VulkanDevice::buffer_memory(std::size_t bytes, HandleType also) const {
  return refusing([&] {
    if (also == HandleType::kDmaBuf) state_->require(VK_EXT_EXTERNAL_MEMORY_DMA_BUF_EXTENSION_NAME);
    const vk::ExternalMemoryBufferCreateInfo external{
        .handleTypes = vulkan_handle(HandleType::kOpaque) | vulkan_handle(also)};
    using Usage = vk::BufferUsageFlagBits;
    const vk::BufferUsageFlags usage =
        Usage::eStorageBuffer | Usage::eTransferSrc | Usage::eTransferDst;
    require_exportable("buffers", [&] {
      return exportable(
          state_->physical
              .getExternalBufferProperties({.usage = usage, .handleType = vulkan_handle(also)})
              .externalMemoryProperties);
    });
    vk::raii::Buffer buffer(
        state_->device, vk::BufferCreateInfo{.pNext = &external, .size = bytes, .usage = usage});
    const vk::MemoryDedicatedAllocateInfo dedicated{.buffer = *buffer};
    return State::backed(state_, std::move(buffer), dedicated, external.handleTypes);
  });
}

Exportable VulkanDevice::semaphore() const {
  struct Owner {
    std::shared_ptr<State> state;
    vk::raii::Semaphore semaphore;
  };
  const auto owner = refusing([&] {
    state_->require(opaque_handle().vulkan_semaphore_extension);
    const auto type = vk::ExternalSemaphoreHandleTypeFlagBits(opaque_handle().vulkan_semaphore);
    require_exportable("semaphores", [&] {
      return state_->physical.getExternalSemaphoreProperties({.handleType = type})
                 .externalSemaphoreFeatures &
             vk::ExternalSemaphoreFeatureFlagBits::eExportable;
    });
    const vk::ExportSemaphoreCreateInfo exported{.handleTypes = type};
    return std::make_shared<Owner>(
        Owner{state_, {state_->device, vk::SemaphoreCreateInfo{.pNext = &exported}}});
  });
  return {state_->lend(lend_semaphore, *owner->semaphore, owner)};
}

void check_export(VkResult result, const char* call) {
  if (result == VK_SUCCESS) return;
  const std::string failure = std::string(call) + ": " + vk::to_string(vk::Result(result));
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY) throw OutOfMemory(failure);
  throw Unsupported(failure + kUpdateVulkan);
}

}  // namespace glclbench
