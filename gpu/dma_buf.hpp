// Linux's dma-bufs: memory that any driver can import. Refusals throw Unsupported.
#pragma once

#include <optional>

#include "gpu/imports.hpp"
#include "platform/descriptor.hpp"

namespace glclbench {

// A picture's rows, one after the other, with some slack at the end.
struct DmaBuf {
  Descriptor descriptor;
  std::size_t pitch = 0, bytes = 0;
};

// Each system's half of gpu/ has these three.
// From GBM on GL's own GPU, or else from the kernel's heaps.
DmaBuf allocate_dma_buf(const GlContext& gl, const Surface& surface);
// A 2D texture that lies in the buffer, through an EGL image.
GlObject texture_in(const DmaBuf& memory, const Surface& surface);
Exportable exportable(const DmaBuf& memory);

// OpenCL's side: Khronos's extension, or else Arm's, which has no acquire and no release.
class DmaBufImporter {
 public:
  explicit DmaBufImporter(const ClContext& cl);

  [[nodiscard]] cl::Buffer buffer(const DmaBuf& memory, cl_mem_flags access) const;
  // Null under Arm's extension.
  [[nodiscard]] const ClImporter* khronos() const { return khronos_ ? &*khronos_ : nullptr; }

 private:
  using ArmImport = cl_mem (*)(cl_context, cl_mem_flags, const cl_import_properties_arm*, void*,
                               std::size_t, cl_int*);
  const ClContext& cl_;
  std::optional<ClImporter> khronos_;
  ArmImport arm_ = nullptr;
};

// One dma-buf that is a texture to GL and a buffer to OpenCL.
struct DmaBufTexture {
  DmaBufTexture(const GlContext& gl, const DmaBufImporter& importer, const Surface& surface,
                cl_mem_flags access)
      : memory(allocate_dma_buf(gl, surface)),
        texture(surface, texture_in(memory, surface)),
        cl(importer.buffer(memory, access)) {}

  DmaBuf memory;
  Texture texture;
  cl::Buffer cl;
};

}  // namespace glclbench
