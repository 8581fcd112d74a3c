// Host memory that starts at a page's edge. Some drivers are several times slower without.
#pragma once

#include <cstdint>
#include <vector>

#include "gpu/gl_objects.hpp"

namespace glclbench {

inline constexpr std::size_t kPage = 4096;

inline std::size_t bytes_to_next_page(const std::byte* address) {
  return -reinterpret_cast<std::uintptr_t>(address) % kPage;
}

// Ordinary, pageable memory.
class HostPages {
 public:
  explicit HostPages(std::size_t bytes) : storage_(bytes + kPage) {}
  [[nodiscard]] std::byte* data() { return storage_.data() + bytes_to_next_page(storage_.data()); }

 private:
  std::vector<std::byte> storage_;
};

// A pixel buffer that stays mapped. It is writable because OpenCL may write to memory it wraps.
struct PersistentPbo {
  explicit PersistentPbo(std::size_t bytes)
      : mapped(bytes + kPage, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT),
        offset(bytes_to_next_page(mapped.data)) {}
  [[nodiscard]] std::byte* data() const { return mapped.data + offset; }

  MappedGlBuffer mapped;
  std::size_t offset;  // of data() in the buffer
};

// A pixel buffer that is mapped anew for each frame.
inline GlObject streaming_pbo(std::size_t bytes) {
  return gl_buffer(bytes, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
}

}  // namespace glclbench
