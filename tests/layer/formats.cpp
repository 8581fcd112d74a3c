#include "tests/layer/formats.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gl_api.hpp"
#include "tests/layer/state.hpp"

namespace glclbench::layer {
namespace {

constexpr std::array<SharedFormat, 11> kFormats = {{
    {"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"rgb8", GL_RGB8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"r8", GL_R8, GL_RED, GL_UNSIGNED_BYTE, {CL_R, CL_UNORM_INT8}, 1},
    {"srgb8-alpha8", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_RGBA, CL_UNORM_INT8}, 4},
    {"rgba16", GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, {CL_RGBA, CL_UNORM_INT16}, 8},
    {"rgba16f", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, {CL_RGBA, CL_HALF_FLOAT}, 8},
    {"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT, {CL_RGBA, CL_FLOAT}, 16},
    {"rg8", GL_RG8, GL_RG, GL_UNSIGNED_BYTE, {CL_RG, CL_UNORM_INT8}, 2},
    {"r16", GL_R16, GL_RED, GL_UNSIGNED_SHORT, {CL_R, CL_UNORM_INT16}, 2},
    {"r32f", GL_R32F, GL_RED, GL_FLOAT, {CL_R, CL_FLOAT}, 4},
    {"r32ui", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, {CL_R, CL_UNSIGNED_INT32}, 4},
}};

// An import sees only bits.
constexpr SharedFormat kImportedOnly = {
    "rgb10-a2", GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, {CL_R, CL_UNSIGNED_INT32}, 4};

bool is_srgb_channel(const SharedFormat& format, std::size_t channel) {
  return format.reported.image_channel_order == CL_sRGBA && channel < 3;
}

double decode_srgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double encode_srgb(double value) {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace

cl_image_format SharedFormat::stored() const {
  if (!needs_twin()) return reported;
  return pixel_bytes == 4 ? cl_image_format{CL_RGBA, CL_UNORM_INT8}
                          : cl_image_format{CL_R, CL_UNORM_INT16};
}

bool SharedFormat::needs_twin() const {
  return reported.image_channel_order == CL_sRGBA || reported.image_channel_order == CL_RG;
}

std::vector<float> SharedFormat::to_twin(std::span<const std::byte> pixels) const {
  std::vector<float> values;
  for (std::size_t at = 0; at < pixels.size(); at += pixel_bytes) {
    std::array<float, 4> pixel = {0, 0, 0, 1};
    for (std::size_t channel = 0; channel < pixel_bytes; ++channel) {
      const double value = std::to_integer<int>(pixels[at + channel]) / 255.0;
      pixel[channel] = is_srgb_channel(*this, channel) ? decode_srgb(value) : value;
    }
    values.insert(values.end(), pixel.begin(), pixel.end());
  }
  return values;
}

std::vector<std::byte> SharedFormat::from_twin(std::span<const float> values) const {
  std::vector<std::byte> pixels;
  for (std::size_t at = 0; at < values.size(); at += 4) {
    for (std::size_t channel = 0; channel < pixel_bytes; ++channel) {
      double value = std::fmin(std::fmax(values[at + channel], 0.0), 1.0);
      if (is_srgb_channel(*this, channel)) value = encode_srgb(value);
      pixels.push_back(static_cast<std::byte>(std::lrint(value * 255)));
    }
  }
  return pixels;
}

bool is_format_name(std::string_view name) {
  return std::any_of(kFormats.begin(), kFormats.end(),
                     [&](const SharedFormat& format) { return format.name == name; });
}

std::optional<SharedFormat> shared_format(cl_GLenum gl_internal, bool imported) {
  if (imported && gl_internal == kImportedOnly.gl_internal) return kImportedOnly;
  const Options options = imported ? Options{} : state().options;
  if (gl_internal == GL_RGBA) gl_internal = GL_RGBA8;
  for (SharedFormat format : kFormats) {
    if (format.gl_internal != gl_internal) continue;
    if (options.srgb && gl_internal == GL_SRGB8_ALPHA8) {
      format.reported.image_channel_order = CL_sRGBA;
    } else if (options.bgra && format.gl_order == GL_RGBA && format.pixel_bytes == 4) {
      format.reported.image_channel_order = CL_BGRA;
      format.gl_order = GL_BGRA;
    }
    return format;
  }
  return std::nullopt;
}

}  // namespace glclbench::layer
