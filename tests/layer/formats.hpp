// How each GL texture format appears in OpenCL.
#pragma once

#include <CL/cl_gl.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace glclbench::layer {

struct SharedFormat {
  std::string_view name;
  cl_GLenum gl_internal = 0;
  // The layout in which GL hands over the bytes that the CL image stores.
  cl_GLenum gl_order = 0;
  cl_GLenum gl_type = 0;
  cl_image_format reported{};
  std::size_t pixel_bytes = 0;

  // The format of the driver's image: the same bytes, under a name that CPU drivers know.
  [[nodiscard]] cl_image_format stored() const;
  // CPU drivers lack CL_sRGBA and CL_RG. Kernels get a twin of such an image, in RGBA floats.
  [[nodiscard]] bool needs_twin() const;
  [[nodiscard]] std::vector<float> to_twin(std::span<const std::byte> pixels) const;
  [[nodiscard]] std::vector<std::byte> from_twin(std::span<const float> values) const;
};

bool is_format_name(std::string_view name);

// Empty if the emulated driver does not share that internal format.
std::optional<SharedFormat> shared_format(cl_GLenum gl_internal, bool imported);

}  // namespace glclbench::layer
