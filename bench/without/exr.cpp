// Takes the place of images/exr.cpp in a build without OpenEXR.
#include "bench/measuring/images/decoder.hpp"

namespace glclbench {

std::unique_ptr<ImageDecoder> exr_decoder(ImageSource& source) {
  source.refuse("this glclbench was built without OpenEXR, and reads no EXR files");
}

}  // namespace glclbench
