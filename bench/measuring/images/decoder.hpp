// Decoding in two steps, so that sizes can be checked before the pixels take memory.
#pragma once

#include <memory>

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
};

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
