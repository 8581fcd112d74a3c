#include "bench/measuring/scene/damage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace glclbench {
namespace {

bool rows_flipped(const Pixels& sent, const Pixels& arrived) {
  const std::ptrdiff_t row = static_cast<std::ptrdiff_t>(sent.size.width) * sent.channels;
  for (int y = 0; y < sent.size.height; ++y) {
    const auto first = sent.values.begin() + y * row;
    if (!std::equal(first, first + row, arrived.values.end() - (y + 1) * row)) return false;
  }
  return true;
}

// The order in which the channels arrived, such as "BGRA"; none if that does not explain it.
std::optional<std::string> channel_order(const Pixels& sent, const Pixels& arrived) {
  std::array<int, 4> order = {0, 1, 2, 3};
  while (std::next_permutation(order.begin(), order.begin() + sent.channels)) {
    std::size_t i = 0;
    while (i < sent.values.size() &&
           arrived.values[i] == sent.values[i - i % sent.channels + order.at(i % sent.channels)]) {
      ++i;
    }
    if (i < sent.values.size()) continue;
    std::string letters;
    for (int channel = 0; channel < sent.channels; ++channel) letters += "RGBA"[order.at(channel)];
    return letters;
  }
  return std::nullopt;
}

// The same for any arrangement of the same pixels.
std::uint64_t unordered_hash(const Pixels& pixels) {
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < pixels.values.size(); i += pixels.channels) {
    std::uint64_t hash = 0;
    for (int channel = 0; channel < pixels.channels; ++channel) {
      hash =
          (hash + std::bit_cast<std::uint32_t>(pixels.values[i + channel])) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29;
    }
    total += hash;
  }
  return total;
}

std::string kind_of_damage(const Pixels& sent, const Pixels& arrived,
                           std::span<const Pixels> earlier, std::span<const Decoy> decoys) {
  for (const Decoy& decoy : decoys) {
    if (std::equal(decoy.values.begin(), decoy.values.end(), arrived.values.begin())) {
      return decoy.name + " in place of the frame";
    }
  }
  if (std::all_of(arrived.values.begin(), arrived.values.end(), [](float v) { return v == 0; })) {
    return "zeros (nothing arrived)";
  }
  for (const Pixels& frame : earlier) {
    if (frame.values == arrived.values) return "stale pixels (an earlier frame arrived)";
  }
  if (const auto order = channel_order(sent, arrived)) {
    return fmt::format("swapped channels (they arrived as {})", *order);
  }
  if (rows_flipped(sent, arrived)) return "flipped rows (the frame arrived upside down)";
  if (unordered_hash(sent) == unordered_hash(arrived)) {
    return "tiled pixels (the right values in the wrong places)";
  }
  return "wrong values in no known pattern";
}

}  // namespace

std::optional<Damage> find_damage(const Pixels& sent, const Pixels& arrived,
                                  std::span<const Pixels> earlier, std::span<const Decoy> decoys) {
  const auto wrong =
      std::mismatch(sent.values.begin(), sent.values.end(), arrived.values.begin()).first;
  if (wrong == sent.values.end()) return std::nullopt;
  const std::size_t pixel = (wrong - sent.values.begin()) / sent.channels;
  const auto values = [&](const Pixels& pixels) {
    return fmt::format(
        "{}",
        fmt::join(std::span(pixels.values).subspan(pixel * sent.channels, sent.channels), " "));
  };
  return Damage{
      fmt::format("first bad pixel ({}, {}): sent [{}], arrived [{}]", pixel % sent.size.width,
                  pixel / sent.size.width, values(sent), values(arrived)),
      kind_of_damage(sent, arrived, earlier, decoys)};
}

}  // namespace glclbench
