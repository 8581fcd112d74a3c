#include "bench/measuring/scene/scene.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "bench/measuring/scene/bands.hpp"

namespace glclbench {
namespace {

// Integers take any value, and halves any finite one. The size of a float32 lies in [2^-8, 2^8),
// which keeps a tile's sum exact in a double whatever the order of its terms. A depth lies in
// [2^-8, 1).
std::uint32_t noise_word(const Format& format, std::uint32_t bits) {
  // llvmpipe samples the two largest 24-bit depths as the same float, so those are left out.
  if (!format.floats) return format.depth && bits >= 0xfffffe00U ? bits ^ 0x200U : bits;
  if (format.depth) return (bits & 0x03ffffffU) + (119U << 23);
  if (format.channel_bytes == 4) return (bits & 0x87ffffffU) + (119U << 23);
  return bits ^ (((bits & 0x7c007c00U) + 0x04000400U) & 0x80008000U) >> 1;
}

// `choose(x)` gives the key of pixel x's noise.
template <std::size_t kPixelBytes, typename Choose>
void fill_pixels(const Format& format, int width, int y, std::byte* row, Choose choose,
                 std::uint32_t flips) {
  for (int x = 0; x < width; ++x) {
    const std::uint32_t key = choose(x);
    const std::uint32_t first = (static_cast<std::uint32_t>(y) * width + x) * 4;
    std::array<std::uint32_t, (kPixelBytes + 3) / 4> words{};
    for (std::size_t i = 0; i < words.size(); ++i)
      words[i] = noise_word(format, mixed((first + i) ^ key) ^ flips);
    std::memcpy(row + x * kPixelBytes, words.data(), kPixelBytes);
  }
}

template <typename Choose>
void noise_row(const Format format, int width, int y, std::byte* row, Choose choose,
               std::uint32_t flips = 0) {
  switch (format.pixel_bytes()) {
    case 1:
      return fill_pixels<1>(format, width, y, row, choose, flips);
    case 2:
      return fill_pixels<2>(format, width, y, row, choose, flips);
    case 3:
      return fill_pixels<3>(format, width, y, row, choose, flips);
    case 4:
      return fill_pixels<4>(format, width, y, row, choose, flips);
    case 8:
      return fill_pixels<8>(format, width, y, row, choose, flips);
    default:
      return fill_pixels<16>(format, width, y, row, choose, flips);
  }
}

std::uint32_t key_of(std::uint32_t seed) { return mixed(seed ^ 0x676c636cU); }

}  // namespace

Scene::Scene(const Format& format, Size size, std::uint32_t seed, bool drawn)
    : drawn_(drawn), key_(key_of(seed)), reference_(format, size) {
  for_each_row(size, [&](int y) {
    noise_row(format, size.width, y, reference_.row(y), [key = key_](int /*x*/) { return key; });
  });
}

Scene::Scene(Image input, Image reference, std::uint32_t seed, bool drawn)
    : drawn_(drawn),
      key_(key_of(seed)),
      reference_(std::move(reference)),
      input_(std::move(input)) {}

Variation Scene::variation(int number, int attempt) const {
  if (input_ && number == 0) return {};
  const std::uint32_t salt = mixed(key_ + mixed(number + 1 + 64 * attempt)) | 1U;
  const Size size = reference_.size;
  const auto margin = [&](int side, int extent) {
    return static_cast<int>(mixed(salt + side) % std::min(8, extent / 4 + 1));
  };
  Variation variation{salt, margin(0, size.width), margin(1, size.height),
                      size.width - margin(2, size.width), size.height - margin(3, size.height)};
  // Drawn frames take turns with the board's colours, and each colour needs its pair of halves.
  const int colours = drawn_ ? 2 : 1;
  if (number >= 1 && number <= 2 * colours) {
    variation.lots = mixed(key_);
    variation.half = 1 + (number - 1) / colours;
  }
  if (drawn_) {
    const auto quarter = static_cast<unsigned>(std::max(size.width, size.height) / 4);
    variation.square = static_cast<int>(std::clamp(std::bit_floor(quarter), 1U, 64U));
    variation.colour = number % 2;
  }
  return variation;
}

std::array<Variation, 2> Scene::test_frames() const {
  const std::uint32_t salt = mixed(~key_) | 1U;
  // Every format's noise keeps the lowest bit of each byte.
  return {{{.salt = salt, .half = Variation::kWhole},
           {.salt = salt, .half = Variation::kWhole, .flips = 0x01010101U}}};
}

Image Scene::frame(const Variation& variation) const {
  Image image(reference_.format, reference_.size);
  for_each_row(image.size, [&](int y) { frame_row(variation, y, image.row(y)); });
  return image;
}

std::array<std::byte, 16> Scene::flat_pixel(const Variation& variation) const {
  std::array<std::byte, 16> pixel{};
  noise_row(reference_.format, 1, 0, pixel.data(), [&](int /*x*/) { return ~variation.salt; });
  return pixel;
}

void Scene::frame_row(const Variation& variation, int y, std::byte* row) const {
  if (input_ && variation.salt == 0) {
    std::memcpy(row, input_->row(y), input_->row_bytes());
    return;
  }
  variation.half != 0 ? halved_row(variation, y, row) : mixed_row(variation, y, row);
  if (variation.square == 0) return;
  const std::array<std::byte, 16> flat = flat_pixel(variation);
  const std::size_t bytes = reference_.format.pixel_bytes();
  for (int x = 0; x < reference_.size.width; ++x) {
    if ((x / variation.square + y / variation.square) % 2 == variation.colour) continue;
    std::memcpy(row + x * bytes, flat.data(), bytes);
  }
}

void Scene::halved_row(const Variation& variation, int y, std::byte* row) const {
  const Format& format = reference_.format;
  const int width = reference_.size.width;
  noise_row(
      format, width, y, row, [salt = variation.salt](int /*x*/) { return salt; }, variation.flips);
  if (variation.half == Variation::kWhole) return;
  // The first channel's lowest bit is made to differ from the reference's.
  const std::size_t bytes = format.pixel_bytes();
  const std::size_t lowest = format.fields.front().shift / 8;
  for (int x = 0; x < width; ++x) {
    const std::byte* same = reference_.row(y) + x * bytes;
    std::byte* pixel = row + x * bytes;
    pixel[lowest] = (pixel[lowest] & ~std::byte{1}) | (~same[lowest] & std::byte{1});
    const std::uint32_t half =
        mixed(static_cast<std::uint32_t>(y) * width + x + variation.lots) >> 31;
    if (half + 1 != variation.half) std::memcpy(pixel, same, bytes);
  }
}

void Scene::mixed_row(const Variation& variation, int y, std::byte* row) const {
  const int width = reference_.size.width;
  const auto choice = [v = variation, y, width](int x) {
    const bool inside = y >= v.top && y < v.bottom && x >= v.left && x < v.right;
    return inside ? mixed(static_cast<std::uint32_t>(y) * width + x + v.salt) >> 30 : 0;
  };
  noise_row(reference_.format, width, y, row, [choice, key = key_, salt = variation.salt](int x) {
    return choice(x) < 2 ? key : salt;
  });
  if (!input_) return;
  const std::size_t bytes = reference_.format.pixel_bytes();
  for (int x = 0; x < width; ++x) {
    if (choice(x) >= 2) continue;
    std::memcpy(row + x * bytes, (choice(x) == 0 ? reference_ : *input_).row(y) + x * bytes, bytes);
  }
}

}  // namespace glclbench
