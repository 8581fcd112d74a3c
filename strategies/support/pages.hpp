// Host memory that starts at a page's edge. Some drivers are several times slower without.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gpu/cl_context.hpp"
#include "gpu/gl_objects.hpp"

namespace glclbench {

inline constexpr std::size_t kPage = 4096;

inline std::size_t bytes_to_next_page(const std::byte* address) {
  return -reinterpret_cast<std::uintptr_t>(address) % kPage;
}

constexpr std::size_t whole_pages(std::size_t bytes) { return (bytes + kPage - 1) / kPage * kPage; }

// Ordinary, pageable memory.
class HostPages {
 public:
  explicit HostPages(std::size_t bytes) : storage_(bytes + kPage) {}
  [[nodiscard]] std::byte* data() { return storage_.data() + bytes_to_next_page(storage_.data()); }

 private:
  std::vector<std::byte> storage_;
};

// Whose pages a pixel buffer has: GL's, which it maps for good, or the program's own, which
// GL_AMD_pinned_memory gives to GL. Intel's and AMD's OpenCL take only the second kind.
enum class Pinning { kGlMapping, kOwnPages };

// A pixel buffer that the host can always reach. It is writable because OpenCL may write to memory
// that it wraps.
struct PersistentPbo {
  explicit PersistentPbo(std::size_t bytes, Pinning pinning = Pinning::kGlMapping)
      : pages(pinning == Pinning::kOwnPages ? whole_pages(bytes) : 0),
        mapped(
            pinning == Pinning::kOwnPages
                ? MappedGlBuffer(std::span(pages.data(), whole_pages(bytes)))
                : MappedGlBuffer(whole_pages(bytes) + kPage, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT)),
        offset(bytes_to_next_page(mapped.data)) {}
  [[nodiscard]] std::byte* data() const { return mapped.data + offset; }

  HostPages pages;
  MappedGlBuffer mapped;
  std::size_t offset;  // of data() in the buffer
};

// A pixel buffer whose pages OpenCL has pinned too, so that both drivers reach them by DMA.
struct SharedPages {
  SharedPages(ClContext& cl, std::size_t bytes, Pinning way)
      : pinning(way), pbo(bytes, way), pinned(cl, whole_pages(bytes), pbo.data()) {}

  // In whichever way the drivers accept.
  static SharedPages accepted(ClContext& cl, std::size_t bytes) try {
    return {cl, bytes, Pinning::kGlMapping};
  } catch (const cl::Error&) {
    if (!gl_takes_own_pages()) throw;
    return {cl, bytes, Pinning::kOwnPages};
  }

  [[nodiscard]] std::string_view way() const {
    return pinning == Pinning::kGlMapping ? "gl-mapping" : "own-pages";
  }

  Pinning pinning;
  PersistentPbo pbo;
  PinnedMemory pinned;
};

// A pixel buffer that is mapped anew for each frame.
inline GlObject streaming_pbo(std::size_t bytes, GLbitfield access = GL_MAP_READ_BIT) {
  return gl_buffer(bytes, access | GL_CLIENT_STORAGE_BIT);
}

}  // namespace glclbench
