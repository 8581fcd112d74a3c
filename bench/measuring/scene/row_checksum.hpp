// The host's half of kernels/checksum.comp and kernels/frame_check.cl.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "bench/measuring/scene/scene.hpp"

namespace glclbench {

// What row `y` adds to an image's checksum. `counted(word)` is the part of a word that counts.
std::uint32_t row_checksum(std::span<const std::byte> row, int y, int width,
                           std::size_t pixel_bytes, auto&& counted) {
  std::uint32_t sum = 0;
  for (std::uint32_t x = 0; x < static_cast<std::uint32_t>(width); ++x) {
    for (std::uint32_t i = 0; 4 * i < pixel_bytes; ++i) {
      std::uint32_t word = 0;
      const std::byte* bytes = &row[x * pixel_bytes + 4 * i];
      pixel_bytes < 4 ? std::memcpy(&word, bytes, pixel_bytes) : std::memcpy(&word, bytes, 4);
      sum += mixed(counted(word) + ((y * width + x) * 4 + i) * 0x9e3779b1U);
    }
  }
  return sum;
}

}  // namespace glclbench
