// Vulkan as an allocator: GL and CL can import memory and semaphores, but neither can export them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "gpu/surface.hpp"

namespace glclbench {

enum class HandleType { kOpaque, kDmaBuf };

// Takes a handle into GL or OpenCL, and throws if the driver refuses it.
using Import = std::function<void(std::intptr_t handle)>;
// Calls the import with a handle of one Vulkan object, and closes what is left to close.
using Lend = std::function<void(HandleType, const Import&)>;

// A Vulkan object that other APIs can import. It must outlive what they make of it.
struct Exportable {
  Lend lend;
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
