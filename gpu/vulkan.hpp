// Vulkan as an allocator: GL and CL can import memory and semaphores, but neither can export them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "gpu/format.hpp"

namespace glclbench {

// A Vulkan object that other APIs can import. It must outlive what they make of it.
struct Exportable {
  std::shared_ptr<void> owner;
  std::function<int()> new_fd;  // an import takes ownership of its descriptor
  std::uint64_t bytes = 0;
};

// Everything here throws Unsupported when Vulkan is missing or refuses.
class VulkanDevice {
 public:
  explicit VulkanDevice(const std::string& uuid);

  // The dedicated, device-local memory of an image with optimal tiling.
  [[nodiscard]] Exportable image_memory(const Format& format, Size size) const;
  [[nodiscard]] Exportable semaphore() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace glclbench
