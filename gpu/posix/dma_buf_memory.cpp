// Where a dma-buf comes from. Each source gives plain bytes, or no descriptor.
#include <fcntl.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <memory>

#include "gpu/dma_buf.hpp"
#include "gpu/errors.hpp"
#include "platform/library.hpp"

namespace glclbench {
namespace {

Descriptor opened(const char* path, int access = O_RDWR) {
  return Descriptor(open(path, access | O_CLOEXEC));
}

// The descriptor keeps the memory alive, so GBM's objects can go at once.
Descriptor from_gbm(const std::string& drm_node, std::uint32_t pitch, std::uint32_t rows) {
  void* gbm = load_library(OptionalLibrary::kGbm);
  const Descriptor node = opened(drm_node.c_str());
  if (gbm == nullptr || !node) return {};
  using Owned = std::unique_ptr<void, void (*)(void*)>;
  const Owned device(find_function<void* (*)(int)>("gbm_create_device", gbm)(node.get()),
                     find_function<Owned::deleter_type>("gbm_device_destroy", gbm));
  if (!device) return {};
  using Create = void* (*)(void*, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t);
  constexpr std::uint32_t kArgb8888 = 0x34325241;
  constexpr std::uint32_t kRenderingAndLinear = 1U << 2 | 1U << 4;
  const Owned buffer(find_function<Create>("gbm_bo_create", gbm)(device.get(), pitch / 4, rows,
                                                                 kArgb8888, kRenderingAndLinear),
                     find_function<Owned::deleter_type>("gbm_bo_destroy", gbm));
  if (!buffer) return {};
  return Descriptor(find_function<int (*)(void*)>("gbm_bo_get_fd", gbm)(buffer.get()));
}

Descriptor from_heap(const char* path, std::size_t bytes) {
  const Descriptor heap = opened(path, O_RDONLY);
  dma_heap_allocation_data request{.len = bytes, .fd_flags = O_RDWR | O_CLOEXEC};
  if (!heap || ioctl(heap.get(), DMA_HEAP_IOCTL_ALLOC, &request) != 0) return {};
  return Descriptor(static_cast<int>(request.fd));
}

// The kernel makes a dma-buf of a memory file's pages, if that cannot shrink.
Descriptor from_own_pages(std::size_t bytes) {
  const Descriptor maker = opened("/dev/udmabuf");
  const Descriptor pages(memfd_create("glclbench", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!maker || ftruncate(pages.get(), bytes) != 0 ||
      fcntl(pages.get(), F_ADD_SEALS, F_SEAL_SHRINK) != 0) {
    return {};
  }
  udmabuf_create request{static_cast<std::uint32_t>(pages.get()), UDMABUF_FLAGS_CLOEXEC, 0, bytes};
  return Descriptor(ioctl(maker.get(), UDMABUF_CREATE, &request));
}

}  // namespace

DmaBuf allocate_dma_buf(const GlContext& gl, const Surface& surface) {
  // AMD's GPUs want a pitch of a multiple of 256 bytes, and others a part of that. Tiled renderers
  // may write whole tiles at the bottom edge, and kernels load a little beyond the last pixel.
  const std::size_t pitch = (surface.size.width * surface.format.pixel_bytes() + 255) / 256 * 256;
  const std::size_t rows = std::size_t{64} * (surface.size.height / 64 + 1);
  DmaBuf made{from_gbm(gl.drm_node(), pitch, rows), pitch, pitch * rows};
  for (const char* heap : {"/dev/dma_heap/system", "/dev/dma_heap/linux,cma"}) {
    if (!made.descriptor) made.descriptor = from_heap(heap, made.bytes);
  }
  if (!made.descriptor) made.descriptor = from_own_pages(made.bytes);
  if (made.descriptor) return made;
  throw Unsupported(
      "no dma-buf could be allocated from GBM, /dev/dma_heap or /dev/udmabuf; install libgbm1, "
      "join the groups render and video, or use a smaller size");
}

// An import that succeeds takes its descriptor over.
Exportable exportable(const DmaBuf& memory) {
  const auto lend = [number = memory.descriptor.get()](HandleType /*type*/, const Import& import) {
    Descriptor copy(fcntl(number, F_DUPFD_CLOEXEC, 0));
    import(copy.get());
    copy.release();
  };
  return {lend, memory.bytes};
}

}  // namespace glclbench
