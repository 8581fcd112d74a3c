// Reading PPM and PGM, raw or as text. stb_image is of no use here: it lacks the text form, ignores
// the file's maximum value, and exchanges the bytes of 16-bit values.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdint>
#include <vector>

#include "bench/measuring/images/decoder.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

class PnmDecoder final : public ImageDecoder {
 public:
  explicit PnmDecoder(ImageSource& source) : source_(source) {}

  Size read_header() override {
    const unsigned char type = source_.take(2)[1];
    text_ = type < '4';
    colour_ = type == '3' || type == '6';
    size_ = {number(), number()};
    most_ = number();
    if (size_.pixels() == 0) refuse("it has no pixels");
    if (most_ == 0 || most_ > 0xffff) refuse("its maximum value is not from 1 to 65535");
    return size_;
  }

  Image read_pixels() override {
    Image image = unfilled_image(format_named(most_ > 0xff ? "rgba16" : "rgba8"), size_);
    const auto one = static_cast<std::uint32_t>(image.format.one(0));
    std::vector<std::uint32_t> row(std::size_t{4} * size_.width, one);
    for (int y = 0; y < size_.height; ++y) {
      for (std::size_t i = 0; i < row.size(); i += 4) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
          row[i + channel] = colour_ || channel == 0 ? (value() * one + most_ / 2) / most_ : row[i];
        }
      }
      encode_pixels<std::uint32_t>(image.format, row, grown_row(image, y));
    }
    // Another image may follow. Anything else shows that the pixels were not where they belong.
    const auto rest = source_.take(1);
    if (!rest.empty() && !text_ && rest.front() != 'P' && std::isspace(rest.front()) == 0) {
      refuse("it is longer than its header says; was it written as text, with Windows line ends?");
    }
    return image;
  }

 private:
  [[noreturn]] void refuse(std::string_view detail) const {
    source_.refuse_damaged(colour_ ? "PPM" : "PGM", detail);
  }

  unsigned char next() {
    if (source_.exhausted()) refuse("no more data");
    const auto bytes = source_.take(1);
    if (bytes.empty() && !text_) refuse("no more data");
    return bytes.empty() ? '\n' : bytes.front();  // text need not end its last line
  }

  // The next character of text. A comment counts as the line end that closes it.
  unsigned char next_outside_comments() {
    unsigned char letter = next();
    if (letter != '#') return letter;
    while (letter != '\n' && letter != '\r') letter = next();
    return letter;
  }

  // Takes the white space before a number, and the one character of it that must follow.
  int number() {
    unsigned char letter = ' ';
    while (std::isspace(letter) != 0) letter = next_outside_comments();
    std::int64_t sum = 0;
    for (; std::isdigit(letter) != 0; letter = next_outside_comments()) {
      sum = std::min<std::int64_t>(sum * 10 + (letter - '0'), INT_MAX);
    }
    if (std::isspace(letter) == 0) refuse("a number was expected");
    return static_cast<int>(sum);
  }

  std::uint32_t value() {
    std::uint32_t stored = text_ ? number() : next();
    if (!text_ && most_ > 0xff) stored = stored << 8 | next();
    if (stored > most_) refuse("a value is over the file's maximum");
    return stored;
  }

  ImageSource& source_;
  bool text_ = false, colour_ = false;
  Size size_;
  std::uint32_t most_ = 0;
};

}  // namespace

std::unique_ptr<ImageDecoder> pnm_decoder(ImageSource& source) {
  return std::make_unique<PnmDecoder>(source);
}

}  // namespace glclbench
