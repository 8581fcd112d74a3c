// Stored bytes as numbers, and the rule for their difference.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "gpu/format.hpp"
#include "gpu/half.hpp"

namespace glclbench {

template <typename Stored, typename Number, typename Convert>
void decode_as(const std::byte* bytes, std::span<Number> numbers, Convert convert) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
    numbers[i] = static_cast<Number>(convert(stored));
  }
}

// Reads numbers of `size` bytes each.
template <typename Number>
void decode(const std::byte* bytes, std::size_t size, bool floats, std::span<Number> numbers) {
  const auto same = [](auto stored) { return stored; };
  if (size == 1) return decode_as<std::uint8_t>(bytes, numbers, same);
  if (size == 2 && floats) return decode_as<std::uint16_t>(bytes, numbers, half_to_float);
  if (size == 2) return decode_as<std::uint16_t>(bytes, numbers, same);
  if (size == 4 && floats) return decode_as<float>(bytes, numbers, same);
  if (size == 4) return decode_as<std::uint32_t>(bytes, numbers, same);
  decode_as<double>(bytes, numbers, same);
}

// Two NaNs, or two equal infinities, do not differ. Any other difference that is not finite is
// +infinity.
inline float channel_difference(float a, float b) {
  const float apart = std::fabs(a - b);
  if (!std::isnan(apart)) return apart;
  return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : std::numeric_limits<float>::infinity();
}

}  // namespace glclbench
