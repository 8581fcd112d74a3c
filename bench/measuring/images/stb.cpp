// Reading TGA and Radiance HDR through stb_image.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

#include "bench/measuring/images/decoder.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace glclbench {
namespace {

constexpr std::size_t kLongestStbHeader = 1 << 16;

// Zero if stb_image cannot read the header.
Size stb_size(ImageSource& source) {
  const std::string_view head = source.peek(kLongestStbHeader);
  Size size;
  const int known =
      stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(head.data()),
                            static_cast<int>(head.size()), &size.width, &size.height, nullptr);
  return known != 0 ? size : Size{};
}

// stb_image fills the whole image however little the file holds, so each kind first makes sure
// that there are as many bytes as its best compression would leave.
class StbDecoder : public ImageDecoder {
 public:
  explicit StbDecoder(ImageSource& source) : source_(source), size_(stb_size(source)) {}

 protected:
  Image decoded(std::string_view kind, Format format, std::size_t least_bytes) {
    source_.require(least_bytes, kind);
    const stbi_io_callbacks input = {read, skip, at_end};
    Size size;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        format.floats
            ? static_cast<void*>(
                  stbi_loadf_from_callbacks(&input, this, &size.width, &size.height, nullptr, 4))
            : stbi_load_from_callbacks(&input, this, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!pixels && std::strcmp(stbi_failure_reason(), "Out of memory") == 0) throw std::bad_alloc();
    if (!pixels) source_.refuse_damaged(kind, stbi_failure_reason());
    // stb_image does not notice the end of a file.
    if (source_.exhausted() || size != size_) source_.refuse_damaged(kind, "unexpected size");
    Image image(format, size);
    std::memcpy(image.bytes.data(), pixels.get(), image.bytes.size());
    return image;
  }

  ImageSource& source_;
  Size size_;

 private:
  // The first call fills stb_image's own buffer. For that it asks for more than it may need, and
  // any amount will do; everywhere else it needs all that it asks for.
  static int read(void* user, char* target, int count) {
    auto& self = *static_cast<StbDecoder*>(user);
    if (self.buffer_ == nullptr) self.buffer_ = target;
    if (target != self.buffer_) return static_cast<int>(self.source_.read(target, count));
    const auto bytes = self.source_.take(count);
    std::copy(bytes.begin(), bytes.end(), target);
    // Given nothing, it would read zeros, on which version 2.27 loops for ever in an HDR file.
    // Twos make it give up at the next row.
    if (bytes.empty()) *target = 2;
    return std::max(static_cast<int>(bytes.size()), 1);
  }

  static void skip(void* user, int count) {
    ImageSource& source = static_cast<StbDecoder*>(user)->source_;
    while (count > 0 && !source.exhausted()) count -= static_cast<int>(source.take(count).size());
  }

  static int at_end(void* user) { return static_cast<StbDecoder*>(user)->source_.exhausted(); }

  const char* buffer_ = nullptr;
};

class HdrDecoder final : public StbDecoder {
 public:
  using StbDecoder::StbDecoder;

  Size read_header() override {
    if (size_.width > 0 && size_.height > 0) return size_;
    source_.refuse(
        "the Radiance HDR file's header is cut off, corrupt, or not that of RGBE with the top row "
        "first; save the image as EXR");
  }

  Image read_pixels() override {
    const std::string_view head = source_.peek(kLongestStbHeader);
    const std::size_t start = head.find('\n', head.find("\n\n") + 2) + 1;
    const bool runs = head.substr(start).starts_with("\2\2");
    return decoded("Radiance HDR", format_named("rgba32f"), size_.pixels() * 4 / (runs ? 64 : 1));
  }
};

class TgaDecoder final : public StbDecoder {
 public:
  using StbDecoder::StbDecoder;

  Size read_header() override {
    source_.require(18, "TGA");
    header_ = source_.peek(18);
    // stb_image would read both without a word, and wrongly.
    const bool palette_offset = header_[1] != 0 && (header_[3] != 0 || header_[4] != 0);
    if (palette_offset || (header_[17] & 0xc0) != 0) {
      source_.refuse(fmt::format("this kind of TGA is not read ({}); save it as PNG",
                                 palette_offset ? "a palette that starts after 0" : "interleaved"));
    }
    return size_;
  }

  Image read_pixels() override {
    const bool runs = (header_[2] & 8) != 0;
    const bool right_first = (header_[17] & 0x10) != 0;  // which stb_image ignores
    const std::size_t raw_bytes = size_.pixels() * ((header_[16] + 7) / 8);
    Image image = decoded("TGA", format_named("rgba8"), raw_bytes / (runs ? 128 : 1));
    for (int y = 0; right_first && y < size_.height; ++y) {
      for (std::byte *a = image.row(y), *b = image.row(y + 1) - 4; a < b; a += 4, b -= 4) {
        std::swap_ranges(a, a + 4, b);
      }
    }
    return image;
  }

 private:
  std::string header_;
};

}  // namespace

std::unique_ptr<ImageDecoder> hdr_decoder(ImageSource& source) {
  return std::make_unique<HdrDecoder>(source);
}

std::unique_ptr<ImageDecoder> tga_decoder(ImageSource& source) {
  if (stb_size(source).width == 0) return nullptr;
  return std::make_unique<TgaDecoder>(source);
}

}  // namespace glclbench
