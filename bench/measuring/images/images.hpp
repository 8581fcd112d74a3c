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

// Reads two image files of one size, as their stored values. Both get the first of rgba8, rgba16,
// rgba16f and rgba32f that holds them. Without a reference, the input serves as that too, and has
// the only record. Throws BadInput, naming the file and the cause.
ImagePair load_image_pair(const std::string& input, const std::string& reference);

// The image in another format, with no colour converted. An integer stands for its value over its
// maximum; integers and depths are clamped to 0..1, and integers rounded. Channels that the format
// lacks are dropped, and those that the image lacks are 0, or 1 for alpha.
Image converted(const Image& image, Format format);

// How many of its values are NaN or infinite.
std::size_t count_not_finite(const Image& image);

// Channels of 8 bits are saved as they are, and all others converted to 16. An alpha channel that
// is 0 throughout is left out: the difference of two opaque images would look empty with it.
// Returns a warning if the alpha that stays hides most of the picture, else nothing. Throws
// WriteError.
std::string write_png(const std::string& path, const Image& image);

}  // namespace glclbench
