// The user's own images: reading them, bringing them into a format, and saving one.
#pragma once

#include <string>
#include <vector>

#include "bench/results/records/records.hpp"
#include "gpu/format.hpp"

namespace glclbench {

struct ImagePair {
  Image input, reference;
  std::vector<InputRecord> records;  // the input's, then the reference's
};

// Reads two PNG or JPEG files of one size, as their stored values: both as rgba8, or as rgba16 if
// either has 16 bits. Throws BadInput, naming the file and the cause.
ImagePair load_image_pair(const std::string& input, const std::string& reference);

// An rgba8 or rgba16 image in any format. Channels that the format lacks are dropped, integers are
// scaled and rounded, and floats are the value over its maximum. No colour is converted.
Image converted(const Image& image, Format format);

// Integers are saved as they are; floats are clamped to 0..1 and saved in 16 bits. An alpha channel
// that is 0 throughout is left out: the difference of two opaque images would look empty with it.
// Throws WriteError.
void write_png(const std::string& path, const Image& image);

}  // namespace glclbench
