// Decoding in two steps, so that sizes can be checked before the pixels take memory.
#pragma once

#include <algorithm>
#include <memory>
#include <string>

#include "bench/measuring/images/source.hpp"
#include "gpu/format.hpp"

namespace glclbench {

class ImageDecoder {
 public:
  ImageDecoder() = default;
  ImageDecoder(const ImageDecoder&) = delete;
  ImageDecoder& operator=(const ImageDecoder&) = delete;
  virtual ~ImageDecoder() = default;

  // Both throw BadInput. They are called once each, in this order.
  virtual Size read_header() = 0;
  virtual Image read_pixels() = 0;  // as rgba8, rgba16, rgba16f or rgba32f, whichever holds them

  // Where the pixels lie in a larger picture, if the kind says so. After read_header().
  [[nodiscard]] virtual std::string data_window() const { return ""; }
};

// A header may promise more than its file holds, so an image takes its memory as the rows arrive.
inline Image unfilled_image(Format format, Size size) {
  Image image(format, {});
  image.size = size;
  return image;
}

// Row `y` of such an image, which now has all rows up to it. Earlier rows may have moved.
inline std::byte* grown_row(Image& image, int y) {
  const std::size_t needed = (y + 1) * image.row_bytes();
  if (needed > image.bytes.capacity()) {
    image.bytes.reserve(std::min(4 * needed, image.size.height * image.row_bytes()));
  }
  if (needed > image.bytes.size()) image.bytes.resize(needed);
  return image.row(y);
}

// The source must outlive the decoder.
std::unique_ptr<ImageDecoder> png_decoder(ImageSource& source);
std::unique_ptr<ImageDecoder> jpeg_decoder(ImageSource& source);
std::unique_ptr<ImageDecoder> bmp_decoder(ImageSource& source);
std::unique_ptr<ImageDecoder> pnm_decoder(ImageSource& source);
std::unique_ptr<ImageDecoder> exr_decoder(ImageSource& source);
std::unique_ptr<ImageDecoder> hdr_decoder(ImageSource& source);
// TGA has no signature. Null if the file does not start with a header that makes sense as one.
std::unique_ptr<ImageDecoder> tga_decoder(ImageSource& source);

}  // namespace glclbench
