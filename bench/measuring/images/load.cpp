// From two file names to a pair of images.
#include <fmt/format.h>

#include <array>
#include <new>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/images.hpp"
#include "bench/measuring/options/options.hpp"
#include "platform/files.hpp"

namespace glclbench {
namespace {

std::unique_ptr<ImageDecoder> decoder_for(ImageSource& source) {
  const std::string_view head = source.peek(4);
  if (head.starts_with("\x89PNG")) return png_decoder(source);
  if (head.starts_with("\xff\xd8")) return jpeg_decoder(source);
  if (head.starts_with("BM")) return bmp_decoder(source);
  for (const std::string_view signature : {"P2", "P3", "P5", "P6"}) {
    if (head.starts_with(signature)) return pnm_decoder(source);
  }
  if (head.starts_with("v/1\x01")) return exr_decoder(source);
  if (head.starts_with("#?R")) return hdr_decoder(source);
  if (auto decoder = tga_decoder(source)) return decoder;
  source.refuse(fmt::format("not an image of a kind that is read; accepted: {}", kImageKinds));
}

// A file whose header has been read, and whose size is allowed.
struct OpenImage {
  explicit OpenImage(const std::string& path)
      : source(path), decoder(decoder_for(source)), size(decoder->read_header()) {
    if (size.width > kMaxSide || size.height > kMaxSide) {
      source.refuse(fmt::format("{}x{} is too large; the maximum for a side is {} pixels",
                                size.width, size.height, kMaxSide));
    }
    if (size.pixels() > kMaxPixels) {
      source.refuse(fmt::format("{}x{} is too large; the maximum is 2^28 = {} pixels", size.width,
                                size.height, kMaxPixels));
    }
  }

  ImageSource source;
  std::unique_ptr<ImageDecoder> decoder;
  Size size;
};

}  // namespace

ImagePair load_image_pair(const std::string& input, const std::string& reference) try {
  OpenImage first(input);
  ImagePair pair;
  if (reference.empty()) {
    pair.reference = pair.input = first.decoder->read_pixels();
    pair.records.push_back({"input", printable(base_name(input)), first.source.finish()});
    return pair;
  }
  OpenImage second(reference);
  const std::array windows = {first.decoder->data_window(), second.decoder->data_window()};
  if (!windows[0].empty() && !windows[1].empty() && windows[0] != windows[1]) {
    throw BadInput(fmt::format(
        "the data windows differ: {} covers {} but {} covers {}; save both with the same window",
        printable(input), windows[0], printable(reference), windows[1]));
  }
  if (first.size != second.size) {
    throw BadInput(fmt::format("{} is {}x{} but {} is {}x{}; the images must have the same size",
                               printable(input), first.size.width, first.size.height,
                               printable(reference), second.size.width, second.size.height));
  }

  pair.input = first.decoder->read_pixels();
  pair.reference = second.decoder->read_pixels();
  if (pair.input.format != pair.reference.format) {
    const bool floats = pair.input.format.floats || pair.reference.format.floats;
    for (Image* image : {&pair.input, &pair.reference}) {
      *image = converted(*image, format_named(floats ? "rgba32f" : "rgba16"));
    }
  }
  pair.records.push_back({"input", printable(base_name(input)), first.source.finish()});
  pair.records.push_back({"reference", printable(base_name(reference)), second.source.finish()});
  return pair;
} catch (const std::bad_alloc&) {
  throw BadInput(printable(fmt::format("there is not enough memory for the pixels of {}{}{}", input,
                                       reference.empty() ? "" : " and ", reference)));
}

}  // namespace glclbench
