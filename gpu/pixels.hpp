// Stored bytes as numbers, and back.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "gpu/format.hpp"
#include "gpu/half.hpp"

namespace glclbench {

// Calls `work(stored, load, store)` with a value of the type that has `size` bytes, and with the
// conversions from it to a number and back.
template <typename Work>
void with_stored_type(std::size_t size, bool floats, Work work) {
  const auto same = [](auto value) { return value; };
  if (size == 1) return work(std::uint8_t{}, same, same);
  if (size == 2 && floats) return work(std::uint16_t{}, half_to_float, float_to_half);
  if (size == 2) return work(std::uint16_t{}, same, same);
  if (size == 4 && floats) return work(float{}, same, same);
  if (size == 4) return work(std::uint32_t{}, same, same);
  work(double{}, same, same);
}

// Numbers of `size` bytes each.
template <typename Number>
void decode(const std::byte* bytes, std::size_t size, bool floats, std::span<Number> numbers) {
  with_stored_type(size, floats, [=](auto stored, auto load, auto /*store*/) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
      numbers[i] = static_cast<Number>(load(stored));
    }
  });
}

template <typename Number>
void encode(std::span<const Number> numbers, std::size_t size, bool floats, std::byte* bytes) {
  with_stored_type(size, floats, [=](auto stored, auto /*load*/, auto store) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      stored = static_cast<decltype(stored)>(store(numbers[i]));
      std::memcpy(bytes + i * sizeof stored, &stored, sizeof stored);
    }
  });
}

// Whole pixels as their channels' stored values, in the order in which they are stored.
template <typename Number>
void decode_pixels(const Format& format, const std::byte* bytes, std::span<Number> values) {
  if (!format.packed()) return decode(bytes, format.channel_bytes, format.floats, values);
  for (std::size_t first = 0; first < values.size(); first += format.channels, bytes += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    for (int channel = 0; channel < format.channels; ++channel) {
      const BitField field = format.fields.at(channel);
      values[first + channel] = static_cast<Number>(word >> field.shift & ((1U << field.bits) - 1));
    }
  }
}

// Integer values must be whole and in range. Bits that belong to no channel become zero.
template <typename Number>
void encode_pixels(const Format& format, std::span<const Number> values, std::byte* bytes) {
  if (!format.packed()) return encode(values, format.channel_bytes, format.floats, bytes);
  for (std::size_t first = 0; first < values.size(); first += format.channels, bytes += 4) {
    std::uint32_t word = 0;
    for (int channel = 0; channel < format.channels; ++channel) {
      word |= static_cast<std::uint32_t>(values[first + channel])
              << format.fields.at(channel).shift;
    }
    std::memcpy(bytes, &word, sizeof word);
  }
}

}  // namespace glclbench
