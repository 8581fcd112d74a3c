// Reading BMP. stb_image is of no use here: it lacks run lengths and several headers, misreads OS/2
// palettes, and misses the pixels after a gap. The libraries that do better load dozens of others.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "bench/measuring/images/decoder.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

enum BmpCompression { kBmpRaw, kRle8, kRle4, kMasks, kRle24, kAlphaMasks = 6 };
enum BmpEscape { kEndOfRow, kEndOfImage, kJump };  // any other is a count of pixels

// A field at the top of 32 bits, its bits repeated below it, so that its maximum stays the maximum.
std::uint32_t widened_field(std::uint32_t pixel, std::uint32_t mask) {
  if (mask == 0) return 0;
  std::uint32_t field = (pixel & mask) << std::countl_zero(mask);
  for (int filled = std::bit_width(mask) - std::countr_zero(mask); filled < 32; filled *= 2) {
    field |= field >> filled;
  }
  return field;
}

class BmpDecoder final : public ImageDecoder {
 public:
  explicit BmpDecoder(ImageSource& source) : source_(source) {}

  Size read_header() override {
    skip_to(10);
    const std::uint32_t pixels_at = number(4);
    const std::uint32_t length = number(4);
    if (length < 12 || length > 124) refuse("its header is of no known kind");
    // Each kind of header adds fields to the one before. Only the oldest has narrower ones.
    const bool oldest = length == 12;
    const std::size_t end = 14 + length;
    const auto field = [&](int bytes) { return position_ + bytes <= end ? number(bytes) : 0; };
    const auto width = static_cast<std::int32_t>(field(oldest ? 2 : 4));
    const auto height = std::max(static_cast<std::int32_t>(field(oldest ? 2 : 4)), -INT_MAX);
    if (width <= 0 || height == 0) refuse("it has no pixels");
    top_first_ = height < 0;
    field(2);  // planes
    bits_ = field(2);
    const std::uint32_t compression = field(4);
    for (int unused = 0; unused < 3; ++unused) field(4);
    const std::uint32_t colours = field(4);
    field(4);  // how many of them are important
    read_layout(compression, length);
    skip_to(end);

    const int entry = oldest ? 3 : 4;
    const std::size_t most = bits_ > 8 ? 0 : std::min(colours == 0 ? 256 : colours, 1U << bits_);
    while (palette_.size() < most && position_ + entry <= pixels_at) {
      palette_.push_back(number(entry));
    }
    if (position_ > pixels_at) refuse("its pixels start inside its header");
    skip_to(pixels_at);
    return size_ = {width, std::abs(height)};
  }

  Image read_pixels() override {
    const bool deep = std::any_of(masks_.begin(), masks_.end(),
                                  [](std::uint32_t mask) { return std::popcount(mask) > 8; });
    image_ = unfilled_image(format_named(deep ? "rgba16" : "rgba8"), size_);
    row_.resize((size_.width * bits_ + 31) / 32 * 32 / bits_ + 1);
    while (y_ < size_.height) {
      if (run_lengths_) {
        read_run();
      } else {
        read_stored(size_.width, 4);
        end_row();
      }
    }
    // Without a mask for it, the fourth byte is alpha in some files, and zero in the others.
    for (std::size_t at = 3; alpha_unused_ && at < image_.bytes.size(); at += 4) {
      image_.bytes[at] = std::byte{0xff};
    }
    for (int top = 0, bottom = size_.height - 1; !top_first_ && top < bottom; ++top, --bottom) {
      std::swap_ranges(image_.row(top), image_.row(top + 1), image_.row(bottom));
    }
    return std::move(image_);
  }

 private:
  void read_layout(std::uint32_t compression, std::uint32_t header_length) {
    run_lengths_ = (compression == kRle8 && bits_ == 8) || (compression == kRle4 && bits_ == 4) ||
                   (compression == kRle24 && bits_ == 24 && header_length == 64);  // else JPEG
    if ((compression == kMasks || compression == kAlphaMasks) && (bits_ == 16 || bits_ == 32)) {
      masks_ = {number(4), number(4), number(4)};
      if (compression == kAlphaMasks || header_length >= 56) masks_[3] = number(4);
    } else if (!run_lengths_ && (compression != kBmpRaw || bits_ > 32 ||
                                 (!std::has_single_bit(bits_) && bits_ != 24))) {
      source_.refuse(fmt::format(
          "this kind of BMP is not read ({} bits a pixel, compression {}); save it as PNG", bits_,
          compression));
    } else if (bits_ == 16) {
      masks_ = {0x7c00, 0x3e0, 0x1f};
    } else if (bits_ == 32) {
      masks_[3] = 0xff000000;
      alpha_unused_ = true;
    }
  }

  void read_run() {
    const std::uint32_t count = number(1);
    const std::uint32_t value = number(count > 0 && bits_ == 24 ? 3 : 1);
    if (count > 0) {
      for (std::uint32_t i = 0; i < count; ++i) put(unpacked(value, i));
    } else if (value == kEndOfRow) {
      end_row();
    } else if (value == kEndOfImage) {
      while (y_ < size_.height) end_row();
    } else if (value == kJump) {
      const std::size_t x = x_ + number(1);
      for (std::uint32_t rows = number(1); rows > 0 && y_ < size_.height; --rows) end_row();
      x_ = x;
    } else {
      read_stored(value, 2);
    }
  }

  // Pixels as they are, padded to a multiple of `alignment` bytes.
  void read_stored(std::uint32_t count, std::size_t alignment) {
    const std::size_t start = position_;
    for (std::uint32_t i = 0, value = 0; i < count; ++i) {
      if (i * bits_ % 8 == 0) value = number((bits_ + 7) / 8);
      put(unpacked(value, i));
    }
    while ((position_ - start) % alignment != 0) number(1);
  }

  // Pixels of less than a byte take turns, from the byte's top.
  [[nodiscard]] std::uint32_t unpacked(std::uint32_t value, std::uint32_t turn) const {
    return bits_ >= 8 ? value : (value << turn * bits_ % 8 & 0xff) >> (8 - bits_);
  }

  // Some programs' runs cover the padding that a raw row would have.
  void put(std::uint32_t pixel) {
    if (x_ >= row_.size()) refuse("a run is longer than its row");
    row_[x_++] = pixel;
  }

  // Pixels that the runs left out are 0.
  void end_row() {
    const int dropped = 32 - 8 * image_.format.channel_bytes;
    std::vector<std::uint32_t> values(std::size_t{4} * size_.width, UINT32_MAX >> dropped);
    for (int x = 0; x < size_.width; ++x) {
      if (bits_ <= 8 && row_[x] >= palette_.size()) refuse("a colour is not in its palette");
      const std::uint32_t pixel = bits_ <= 8 ? palette_[row_[x]] : row_[x];
      for (int channel = 0; channel < (masks_[3] == 0 ? 3 : 4); ++channel) {
        values[4 * x + channel] = widened_field(pixel, masks_[channel]) >> dropped;
      }
      alpha_unused_ &= (pixel & masks_[3]) == 0;
    }
    encode_pixels<std::uint32_t>(image_.format, values, grown_row(image_, y_++));
    std::fill(row_.begin(), row_.end(), 0);
    x_ = 0;
  }

  std::uint32_t number(int bytes) {
    std::array<unsigned char, 4> parts{};
    position_ += source_.read(parts.data(), bytes);
    if (source_.exhausted()) refuse("no more data");
    return parts[0] | parts[1] << 8 | parts[2] << 16 | std::uint32_t{parts[3]} << 24;
  }

  void skip_to(std::size_t position) {
    while (position_ < position) number(1);
  }

  [[noreturn]] void refuse(std::string_view detail) const { source_.refuse_damaged("BMP", detail); }

  ImageSource& source_;
  std::size_t position_ = 0;
  Size size_;
  std::uint32_t bits_ = 0;
  bool top_first_ = false, run_lengths_ = false, alpha_unused_ = false;
  std::array<std::uint32_t, 4> masks_ = {0xff0000, 0xff00, 0xff};  // of R, G, B and A
  std::vector<std::uint32_t> palette_, row_;
  std::size_t x_ = 0;
  int y_ = 0;
  Image image_;
};

}  // namespace

std::unique_ptr<ImageDecoder> bmp_decoder(ImageSource& source) {
  return std::make_unique<BmpDecoder>(source);
}

}  // namespace glclbench
