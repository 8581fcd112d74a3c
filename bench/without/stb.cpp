// Takes the place of images/stb.cpp in a build without stb_image.
#include "bench/measuring/images/decoder.hpp"

namespace glclbench {

std::unique_ptr<ImageDecoder> hdr_decoder(ImageSource& source) {
  source.refuse("this glclbench was built without stb_image, and reads no Radiance HDR files");
}

// TGA has no signature, so every file of no other kind comes here.
std::unique_ptr<ImageDecoder> tga_decoder(ImageSource& source) {
  source.refuse(
      "not an image of a kind that is read; this glclbench was built without stb_image, and reads "
      "no TGA files");
}

}  // namespace glclbench
