#include "tests/layer/formats.hpp"

#include <GL/glcorearb.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace glclbench::layer {
namespace {

constexpr std::array<SharedFormat, 7> kFormats = {{
    {"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"rgb8", GL_RGB8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"r8", GL_R8, GL_RED, GL_UNSIGNED_BYTE, {CL_R, CL_UNORM_INT8}, 1},
    {"srgb8-alpha8", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"rgba16", GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, {CL_RGBA, CL_UNORM_INT16}, 8},
    {"rgba16f", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, {CL_RGBA, CL_HALF_FLOAT}, 8},
    {"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT, {CL_RGBA, CL_FLOAT}, 16},
}};

}  // namespace

cl_image_format SharedFormat::stored() const {
  return is_srgb() ? cl_image_format{CL_RGBA, CL_UNORM_INT8} : reported;
}

bool SharedFormat::is_srgb() const { return reported.image_channel_order == CL_sRGBA; }

std::vector<float> decode_srgb(std::span<const std::byte> pixels) {
  std::array<float, 256> linear{};
  for (std::size_t byte = 0; byte < linear.size(); ++byte) {
    const double value = static_cast<double>(byte) / 255;
    linear[byte] = static_cast<float>(value <= 0.04045 ? value / 12.92
                                                       : std::pow((value + 0.055) / 1.055, 2.4));
  }
  std::vector<float> values(pixels.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto byte = std::to_integer<unsigned>(pixels[i]);
    const bool alpha = i % 4 == 3;
    values[i] = alpha ? static_cast<float>(byte) / 255 : linear[byte];
  }
  return values;
}

bool is_format_name(std::string_view name) {
  return std::any_of(kFormats.begin(), kFormats.end(),
                     [&](const SharedFormat& format) { return format.name == name; });
}

std::optional<SharedFormat> shared_format(cl_GLenum gl_internal, const Options& options) {
  if (gl_internal == GL_RGBA) gl_internal = GL_RGBA8;
  if (gl_internal == GL_RGB8 && options.no_rgb8) return std::nullopt;
  for (SharedFormat format : kFormats) {
    if (format.gl_internal != gl_internal) continue;
    if (options.srgb && gl_internal == GL_SRGB8_ALPHA8) {
      format.reported.image_channel_order = CL_sRGBA;
    } else if (options.bgra && format.pixel_bytes == 4) {
      format.reported.image_channel_order = CL_BGRA;
      format.gl_order = GL_BGRA;
    }
    return format;
  }
  return std::nullopt;
}

}  // namespace glclbench::layer
