// Takes the place of images/jpeg.cpp in a build without libjpeg-turbo.
#include "bench/measuring/images/decoder.hpp"

namespace glclbench {

std::unique_ptr<ImageDecoder> jpeg_decoder(ImageSource& source) {
  source.refuse("this glclbench was built without libjpeg-turbo, and reads no JPEG files");
}

}  // namespace glclbench
