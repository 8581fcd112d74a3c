#include "bench/measuring/scene/scene.hpp"

#include <cstring>

#include "bench/measuring/scene/bands.hpp"

namespace glclbench {
namespace {

std::uint32_t mixed(std::uint32_t h) {
  h = (h ^ h >> 16) * 0x9e3779b1U;
  h = (h ^ h >> 15) * 0x85ebca77U;
  return h ^ h >> 13;
}

// Integers take any value, and halves any finite one. The size of a float32 lies in [2^-8, 2^8),
// which keeps a tile's sum exact in a double whatever the order of its terms.
std::uint32_t noise_word(const Format& format, std::uint32_t key, std::uint32_t index) {
  const std::uint32_t bits = mixed(index ^ key);
  if (!format.floats) return bits;
  if (format.channel_bytes == 4) return (bits & 0x87ffffffU) + (119U << 23);
  return bits ^ (((bits & 0x7c007c00U) + 0x04000400U) & 0x80008000U) >> 1;
}

// `choose(x)` gives the key of pixel x's noise.
template <std::size_t kPixelBytes, typename Choose>
void fill_pixels(const Format& format, int width, int y, std::byte* row, Choose choose) {
  for (int x = 0; x < width; ++x) {
    const std::uint32_t key = choose(x);
    const std::uint32_t first = (static_cast<std::uint32_t>(y) * width + x) * 4;
    std::array<std::uint32_t, (kPixelBytes + 3) / 4> words{};
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = noise_word(format, key, first + i);
    std::memcpy(row + x * kPixelBytes, words.data(), kPixelBytes);
  }
}

template <typename Choose>
void noise_row(const Format format, int width, int y, std::byte* row, Choose choose) {
  switch (format.pixel_bytes()) {
    case 1:
      return fill_pixels<1>(format, width, y, row, choose);
    case 3:
      return fill_pixels<3>(format, width, y, row, choose);
    case 4:
      return fill_pixels<4>(format, width, y, row, choose);
    case 8:
      return fill_pixels<8>(format, width, y, row, choose);
    default:
      return fill_pixels<16>(format, width, y, row, choose);
  }
}

std::uint32_t key_of(std::uint32_t seed) { return mixed(seed ^ 0x676c636cU); }

}  // namespace

Scene::Scene(const Format& format, Size size, std::uint32_t seed)
    : key_(key_of(seed)), reference_(format, size) {
  for_each_band<int>(size, [&](int band, int& /*scratch*/) {
    for (int y = band * kTile; y < std::min((band + 1) * kTile, size.height); ++y) {
      noise_row(format, size.width, y, reference_.row(y), [key = key_](int /*x*/) { return key; });
    }
  });
}

Scene::Scene(Image input, Image reference, std::uint32_t seed)
    : key_(key_of(seed)), reference_(std::move(reference)), input_(std::move(input)) {}

Variation Scene::variation(int number) const {
  if (input_ && number == 0) return {};
  const std::uint32_t salt = mixed(key_ + mixed(number + 1)) | 1U;
  const Size size = reference_.size;
  const auto margin = [&](int side, int extent) {
    return static_cast<int>(mixed(salt + side) % std::min(8, extent / 4 + 1));
  };
  return {salt, margin(0, size.width), margin(1, size.height), size.width - margin(2, size.width),
          size.height - margin(3, size.height)};
}

void Scene::frame_row(const Variation& variation, int y, std::byte* row) const {
  if (input_ && variation.salt == 0) {
    std::memcpy(row, input_->row(y), input_->row_bytes());
    return;
  }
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
