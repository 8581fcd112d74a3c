// Pixel formats and images in host memory. Needs no driver.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

struct Format {
  std::string_view name;
  int channels = 0;
  int channel_bytes = 0;
  bool floats = false;
  bool srgb = false;

  [[nodiscard]] constexpr std::size_t pixel_bytes() const {
    return static_cast<std::size_t>(channels) * channel_bytes;
  }
  bool operator==(const Format&) const = default;
};

inline constexpr std::array kFormats = {
    Format{"rgba8", 4, 1},
    Format{"rgb8", 3, 1},
    Format{"r8", 1, 1},
    Format{"srgb8-alpha8", 4, 1, false, true},
    Format{"rgba16", 4, 2},
    Format{"rgba16f", 4, 2, true},
    Format{"rgba32f", 4, 4, true},
};

inline Format format_named(std::string_view name) {
  const auto* found = std::find_if(kFormats.begin(), kFormats.end(),
                                   [&](const Format& format) { return format.name == name; });
  if (found == kFormats.end()) throw std::out_of_range("no format " + std::string(name));
  return *found;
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
