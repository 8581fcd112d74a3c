// Reading BMP, TGA and Radiance HDR through stb_image.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "bench/measuring/images/decoder.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace glclbench {
namespace {

// Zero if stb_image cannot read the header.
Size stb_size(const ImageSource& source) {
  const std::string_view head = source.head();
  Size size;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(head.data()),
                            static_cast<int>(head.size()), &size.width, &size.height,
                            nullptr) == 0) {
    return {};
  }
  // A BMP that starts with its top row has a negative height.
  return {size.width, std::abs(std::max(size.height, -INT_MAX))};
}

class StbDecoder final : public ImageDecoder {
 public:
  StbDecoder(ImageSource& source, std::string_view kind, Format format)
      : source_(source), kind_(kind), format_(format) {}

  Size read_header() override {
    size_ = stb_size(source_);
    if (size_.width > 0 && size_.height > 0) return size_;
    source_.refuse(fmt::format(
        "the {} file's header is cut off, corrupt, or of a kind that is not read, such as a "
        "compressed BMP; save the image as PNG or EXR",
        kind_));
  }

  Image read_pixels() override {
    const stbi_io_callbacks input = {read, skip, at_end};
    Size size;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        format_.floats
            ? static_cast<void*>(
                  stbi_loadf_from_callbacks(&input, this, &size.width, &size.height, nullptr, 4))
            : stbi_load_from_callbacks(&input, this, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!pixels) source_.refuse_damaged(kind_, stbi_failure_reason());
    // stb_image does not notice the end of a file.
    if (source_.exhausted() || size != size_) source_.refuse_damaged(kind_, "unexpected size");
    Image image(format_, size);
    std::memcpy(image.bytes.data(), pixels.get(), image.bytes.size());
    return image;
  }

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
    if (bytes.empty()) *target = '\xff';
    return std::max(static_cast<int>(bytes.size()), 1);
  }

  static void skip(void* user, int count) {
    ImageSource& source = static_cast<StbDecoder*>(user)->source_;
    while (count > 0 && !source.exhausted()) count -= static_cast<int>(source.take(count).size());
  }

  static int at_end(void* user) { return static_cast<StbDecoder*>(user)->source_.exhausted(); }

  ImageSource& source_;
  std::string_view kind_;
  Format format_;
  Size size_;
  const char* buffer_ = nullptr;
};

}  // namespace

std::unique_ptr<ImageDecoder> bmp_decoder(ImageSource& source) {
  return std::make_unique<StbDecoder>(source, "BMP", format_named("rgba8"));
}

std::unique_ptr<ImageDecoder> hdr_decoder(ImageSource& source) {
  return std::make_unique<StbDecoder>(source, "Radiance HDR", format_named("rgba32f"));
}

std::unique_ptr<ImageDecoder> tga_decoder(ImageSource& source) {
  if (stb_size(source).width == 0) return nullptr;
  return std::make_unique<StbDecoder>(source, "TGA", format_named("rgba8"));
}

}  // namespace glclbench
