// From the formats of image files to those of textures.
#include <cstdint>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "bench/measuring/images/images.hpp"
#include "gpu/half.hpp"

namespace glclbench {
namespace {

// Each stored value is converted once, into a table; an image has far more values than that.
template <typename From, typename Convert>
Image mapped_channels(const Image& image, Format format, const Convert& convert) {
  constexpr unsigned kMost = std::numeric_limits<From>::max();
  using To = decltype(convert(0U, kMost));
  std::vector<To> table(kMost + 1);
  for (unsigned value = 0; value <= kMost; ++value) table[value] = convert(value, kMost);

  Image result(format, image.size);
  std::byte* target = result.bytes.data();
  for (std::size_t pixel = 0; pixel < image.size.pixels(); ++pixel) {
    for (int channel = 0; channel < format.channels; ++channel, target += sizeof(To)) {
      From value = 0;
      std::memcpy(&value, &image.bytes[(pixel * 4 + channel) * sizeof value], sizeof value);
      std::memcpy(target, &table[value], sizeof(To));
    }
  }
  return result;
}

template <typename To>
To rescaled_value(unsigned value, unsigned most) {
  return static_cast<To>((std::uint64_t{value} * std::numeric_limits<To>::max() + most / 2) / most);
}

float float_fraction(unsigned value, unsigned most) {
  return static_cast<float>(value) / static_cast<float>(most);
}

std::uint16_t half_fraction(unsigned value, unsigned most) {
  return float_to_half(float_fraction(value, most));
}

template <typename From>
Image converted_from(const Image& image, Format format) {
  if (format.floats) {
    return format.channel_bytes == 2 ? mapped_channels<From>(image, format, half_fraction)
                                     : mapped_channels<From>(image, format, float_fraction);
  }
  return format.channel_bytes == 1
             ? mapped_channels<From>(image, format, rescaled_value<std::uint8_t>)
             : mapped_channels<From>(image, format, rescaled_value<std::uint16_t>);
}

}  // namespace

Image converted(const Image& image, Format format) {
  if (image.format == format) return image;
  if (image.format.channels != 4 || image.format.floats) {
    throw std::invalid_argument("only rgba8 and rgba16 images can be converted");
  }
  return image.format.channel_bytes == 1 ? converted_from<std::uint8_t>(image, format)
                                         : converted_from<std::uint16_t>(image, format);
}

}  // namespace glclbench
