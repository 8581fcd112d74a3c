// How each GL texture format appears in OpenCL.
#pragma once

#include <CL/cl_gl.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tests/layer/settings.hpp"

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
  [[nodiscard]] bool is_srgb() const;
};

// No CPU driver has CL_sRGBA, so kernels read a float image of these values instead.
std::vector<float> decode_srgb(std::span<const std::byte> pixels);

bool is_format_name(std::string_view name);

// Empty if the emulated driver does not share that internal format.
std::optional<SharedFormat> shared_format(cl_GLenum gl_internal, const Options& options);

}  // namespace glclbench::layer
