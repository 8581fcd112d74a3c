// Vulkan as an allocator: GL and CL can import memory and semaphores, but neither can export them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "gpu/surface.hpp"
#include "platform/descriptor.hpp"

namespace glclbench {

enum class HandleType { kOpaque, kDmaBuf };

// A Vulkan object that other APIs can import. It must outlive what they make of it.
struct Exportable {
  // Each import needs a handle of its own, and takes it over only if it succeeds.
  std::function<Descriptor(HandleType)> new_handle;
  std::uint64_t bytes = 0;
};

// Everything here throws Unsupported when Vulkan is missing or refuses.
class VulkanDevice {
 public:
  explicit VulkanDevice(const std::string& uuid);

  // Dedicated, device-local memory: of an image with optimal tiling, or of a buffer. An opaque
  // handle can always be had for it, and one of the type `also`.
  [[nodiscard]] Exportable image_memory(const Surface& surface) const;
  [[nodiscard]] Exportable image_memory(const Format& format, Size size) const {
    return image_memory({format, size});
  }
  [[nodiscard]] Exportable buffer_memory(std::size_t bytes, HandleType also) const;
  [[nodiscard]] Exportable semaphore() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace glclbench
