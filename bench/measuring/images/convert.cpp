// Between the formats of image files and those of textures.
#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/measuring/images/images.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

// Between the order R, G, B, A and the stored one, in either direction.
int reordered(const Format& format, int channel) {
  return format.bgra && channel % 2 == 0 ? 2 - channel : channel;
}

double stored_value(const Format& format, int channel, double fraction) {
  if (format.floats && !format.depth) return fraction;
  const double clamped = fraction > 0 ? std::min(fraction, 1.0) : 0;  // NaN becomes 0, as in GL
  return format.floats ? clamped : std::floor(clamped * format.one(channel) + 0.5);
}

}  // namespace

Image converted(const Image& image, Format format) {
  const Format& from = image.format;
  if (from == format) return image;
  Image result(format, image.size);
  const std::size_t width = image.size.width;
  std::vector<double> source(width * from.channels);
  std::vector<double> target(width * format.channels);
  for (int y = 0; y < image.size.height; ++y) {
    decode_pixels<double>(from, image.row(y), source);
    for (int channel = 0; channel < format.channels; ++channel) {
      const int place = reordered(from, reordered(format, channel));
      const bool present = place < from.channels;
      const double one = present ? from.one(place) : 1;
      const double absent = channel == 3 ? 1 : 0;
      for (std::size_t x = 0; x < width; ++x) {
        target[x * format.channels + channel] = stored_value(
            format, channel, present ? source[x * from.channels + place] / one : absent);
      }
    }
    encode_pixels<double>(format, target, result.row(y));
  }
  return result;
}

std::size_t count_not_finite(const Image& image) {
  std::size_t count = 0;
  std::vector<float> row(std::size_t{1} * image.size.width * image.format.channels);
  for (int y = 0; image.format.floats && y < image.size.height; ++y) {
    decode_pixels<float>(image.format, image.row(y), row);
    count += std::count_if(row.begin(), row.end(), [](float v) { return !std::isfinite(v); });
  }
  return count;
}

}  // namespace glclbench
