// Takes the place of images/png.cpp in a build without libpng.
#include "bench/base/exit_code.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/images.hpp"

namespace glclbench {

std::unique_ptr<ImageDecoder> png_decoder(ImageSource& source) {
  source.refuse("this glclbench was built without libpng, and reads no PNG files");
}

std::string write_png(const std::string& path, const Image& /*image*/) {
  throw WriteError("cannot write " + path + ": this glclbench was built without libpng");
}

}  // namespace glclbench
