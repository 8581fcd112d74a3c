// IEEE 754 binary16 on the host.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace glclbench {

inline float half_to_float(std::uint16_t half) {
  const std::uint32_t magnitude = half & 0x7fffU;
  float value = std::bit_cast<float>((magnitude << 13) + (112U << 23));
  if (magnitude < 0x400U) value = static_cast<float>(magnitude) * 0x1p-24F;
  if (magnitude >= 0x7c00U) value = std::bit_cast<float>((magnitude << 13) | 0x7f800000U);
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) | (half & 0x8000U) << 16);
}

// Rounds to the nearest half, ties to even.
inline std::uint16_t float_to_half(float value) {
  const unsigned sign = std::signbit(value) ? 0x8000U : 0U;
  const float magnitude = std::fabs(value);
  if (std::isnan(value)) return 0x7e00U;
  if (magnitude >= 65520.0F) return sign | 0x7c00U;
  const int exponent = std::max(std::ilogb(magnitude), -14);
  const auto steps = static_cast<unsigned>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<unsigned>(exponent + 14) << 10) + steps);
}

}  // namespace glclbench
