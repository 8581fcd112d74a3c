// Pixel formats and images in host memory. Needs no driver.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/format_table.hpp"

namespace glclbench {

// A channel that is some bits of a 32-bit word.
struct BitField {
  int shift = 0, bits = 0;
  bool operator==(const BitField&) const = default;
};

struct Format {
  std::string_view name;
  int channels = 0;
  int channel_bytes = 0;  // 0 where the channels are `fields`
  std::array<BitField, 4> fields{};
  bool floats = false;
  bool srgb = false;
  bool bgra = false;         // the bytes are asked for in that order; the texture is an RGBA one
  bool depth = false;        // a depth buffer, whose values lie from 0 to 1
  bool basic = false;        // every strategy and workload knows it, also those that know no others
  std::string_view plain;    // if it is not one itself, the colour format with the same bits
  std::string_view gl_name;  // of the internal format; the first format with it is meant by it

  [[nodiscard]] constexpr bool packed() const { return channel_bytes == 0; }
  [[nodiscard]] constexpr std::size_t pixel_bytes() const {
    return packed() ? 4 : static_cast<std::size_t>(channels) * channel_bytes;
  }
  // The stored value that stands for 1.
  [[nodiscard]] constexpr float one(int channel) const {
    if (floats) return 1;
    return static_cast<float>((1 << (packed() ? fields.at(channel).bits : 8 * channel_bytes)) - 1);
  }
  bool operator==(const Format&) const = default;
};

#define GLCLBENCH_SPREAD(...) __VA_ARGS__
#define GLCLBENCH_FORMAT(text, members, internal, ...) \
  Format{.name = (text), GLCLBENCH_SPREAD members, .gl_name = #internal},
// Those that a frame can have.
inline constexpr std::array kFormats = {GLCLBENCH_FORMATS(GLCLBENCH_FORMAT)};
inline constexpr std::array kAllFormats = {GLCLBENCH_ALL_FORMATS(GLCLBENCH_FORMAT)};
#undef GLCLBENCH_FORMAT
#undef GLCLBENCH_SPREAD

// Its row in the table.
inline std::size_t format_index(std::string_view name) {
  const auto found = std::find_if(kAllFormats.begin(), kAllFormats.end(),
                                  [&](const Format& format) { return format.name == name; });
  if (found == kAllFormats.end()) throw std::out_of_range("no format " + std::string(name));
  return found - kAllFormats.begin();
}

inline Format format_named(std::string_view name) { return kAllFormats.at(format_index(name)); }

inline Format plain_format(const Format& format) {
  return format.plain.empty() ? format : format_named(format.plain);
}

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::size_t pixels() const {
    return static_cast<std::size_t>(width) * height;
  }
  bool operator==(const Size&) const = default;
};

// Rows are tight, the top row comes first, and channels are in the host's byte order.
struct Image {
  Format format;
  Size size;
  std::vector<std::byte> bytes;

  Image() = default;
  Image(Format pixel_format, Size extent)
      : format(pixel_format), size(extent), bytes(extent.pixels() * pixel_format.pixel_bytes()) {}

  [[nodiscard]] std::size_t row_bytes() const { return size.width * format.pixel_bytes(); }
  [[nodiscard]] std::byte* row(int y) { return bytes.data() + y * row_bytes(); }
  [[nodiscard]] const std::byte* row(int y) const { return bytes.data() + y * row_bytes(); }
};

}  // namespace glclbench
