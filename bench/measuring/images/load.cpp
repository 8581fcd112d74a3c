// From two file names to a pair of images.
#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/images.hpp"
#include "bench/measuring/options/options.hpp"
#include "platform/files.hpp"

namespace glclbench {
namespace {

std::unique_ptr<ImageDecoder> decoder_for(ImageSource& source) {
  const std::string_view head = source.head();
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

Size checked_size(ImageDecoder& decoder, const ImageSource& source) {
  const Size size = decoder.read_header();
  if (size.width > kMaxSide || size.height > kMaxSide) {
    source.refuse(fmt::format("{}x{} is too large; the maximum for a side is {} pixels", size.width,
                              size.height, kMaxSide));
  }
  if (size.pixels() > kMaxPixels) {
    source.refuse(fmt::format("{}x{} is too large; the maximum is 2^28 = {} pixels", size.width,
                              size.height, kMaxPixels));
  }
  return size;
}

std::string image_base_name(const std::string& path) { return printable(base_name(path)); }

}  // namespace

ImagePair load_image_pair(const std::string& input, const std::string& reference) {
  ImageSource input_source(input);
  const auto input_decoder = decoder_for(input_source);
  const Size size = checked_size(*input_decoder, input_source);
  ImagePair pair;
  if (reference.empty()) {
    pair.reference = pair.input = input_decoder->read_pixels();
    pair.records.push_back({"input", image_base_name(input), input_source.finish()});
    return pair;
  }
  ImageSource reference_source(reference);
  const auto reference_decoder = decoder_for(reference_source);
  const Size reference_size = checked_size(*reference_decoder, reference_source);
  if (size != reference_size) {
    throw BadInput(fmt::format("{} is {}x{} but {} is {}x{}; the images must have the same size",
                               printable(input), size.width, size.height, printable(reference),
                               reference_size.width, reference_size.height));
  }

  pair.input = input_decoder->read_pixels();
  pair.reference = reference_decoder->read_pixels();
  if (pair.input.format != pair.reference.format) {
    const bool floats = pair.input.format.floats || pair.reference.format.floats;
    for (Image* image : {&pair.input, &pair.reference}) {
      *image = converted(*image, format_named(floats ? "rgba32f" : "rgba16"));
    }
  }
  pair.records.push_back({"input", image_base_name(input), input_source.finish()});
  pair.records.push_back({"reference", image_base_name(reference), reference_source.finish()});
  return pair;
}

}  // namespace glclbench
