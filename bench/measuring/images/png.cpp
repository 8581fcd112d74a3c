// Reading and writing PNG. libpng's simplified API is of no use here: it converts gamma and
// premultiplies 16-bit alpha, and the stored values are what counts.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <new>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/error_trap.hpp"
#include "bench/measuring/images/images.hpp"
#include "gpu/half.hpp"

namespace glclbench {
namespace {

constexpr bool kSwapPngBytes = std::endian::native == std::endian::little;

void on_png_error(png_structp png, png_const_charp message) {
  static_cast<ErrorTrap*>(png_get_error_ptr(png))->spring(message);
}

// libpng warns only of what leaves the pixels intact.
void on_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

class PngDecoder final : public ImageDecoder {
 public:
  explicit PngDecoder(ImageSource& source) : source_(source) {}
  ~PngDecoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_header() override {
    guarded([this] {
      png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap_, on_png_error, on_png_warning);
      info_ = png_create_info_struct(png_);
      if (info_ == nullptr) trap_.spring("out of memory");
      png_set_read_fn(png_, &source_, read_bytes);
      // The caller has tighter limits, and better words for them.
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // Skips gamma, profiles and text: every chunk but IHDR, PLTE, tRNS, IDAT and IEND.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      // By default a damaged tRNS chunk is dropped, which would change the pixels in silence.
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_read_info(png_, info_);
    });
    return size();
  }

  Image read_pixels() override {
    Image image(format_named(png_get_bit_depth(png_, info_) == 16 ? "rgba16" : "rgba8"), size());
    guarded([this, &image] {
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
      if (kSwapPngBytes) png_set_swap(png_);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      if (png_get_rowbytes(png_, info_) != image.row_bytes()) trap_.spring("unexpected layout");
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < image.size.height; ++y) {
          png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y)), nullptr);
        }
      }
      png_read_end(png_, nullptr);
    });
    return image;
  }

 private:
  static void read_bytes(png_structp png, png_bytep target, std::size_t count) {
    while (count > 0) {
      const auto bytes = static_cast<ImageSource*>(png_get_io_ptr(png))->take(count);
      if (bytes.empty()) png_error(png, "no more data");
      target = std::copy(bytes.begin(), bytes.end(), target);
      count -= bytes.size();
    }
  }

  template <typename Calls>
  void guarded(const Calls& calls) {
    if (!trap_.run(calls)) source_.refuse_damaged("PNG", trap_.message());
  }

  [[nodiscard]] Size size() const {
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  ImageSource& source_;
  ErrorTrap trap_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

Image floats_as_rgba16(const Image& image) {
  Image result(format_named("rgba16"), image.size);
  for (std::size_t i = 0; i < image.size.pixels() * 4; ++i) {
    float value = 0;
    if (image.format.channel_bytes == sizeof value) {
      std::memcpy(&value, &image.bytes[i * sizeof value], sizeof value);
    } else {
      std::uint16_t half = 0;
      std::memcpy(&half, &image.bytes[i * sizeof half], sizeof half);
      value = half_to_float(half);
    }
    const double clamped = value > 0 ? std::min(value, 1.0F) : 0;  // NaN becomes 0, as in GL
    const auto stored = static_cast<std::uint16_t>(std::lround(clamped * 0xffff));
    std::memcpy(&result.bytes[i * sizeof stored], &stored, sizeof stored);
  }
  return result;
}

int png_colour_type(const Image& image) {
  if (image.format.channels == 1) return PNG_COLOR_TYPE_GRAY;
  const std::size_t step = image.format.pixel_bytes();
  const std::size_t colour_bytes = std::size_t{3} * image.format.channel_bytes;
  for (std::size_t pixel = 0; pixel < image.bytes.size(); pixel += step) {
    for (std::size_t alpha = colour_bytes; alpha < step; ++alpha) {
      if (image.bytes[pixel + alpha] != std::byte{0}) return PNG_COLOR_TYPE_RGB_ALPHA;
    }
  }
  return PNG_COLOR_TYPE_RGB;
}

void append_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  try {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
    return;
  } catch (const std::bad_alloc&) {
    // Neither an exception may cross libpng, nor its jump leave a handler.
  }
  png_error(png, "out of memory");
}

void write_integer_png(const std::string& path, const Image& image) {
  const int colour_type = png_colour_type(image);
  std::string encoded;
  ErrorTrap trap;
  png_structp png = nullptr;
  png_infop info = nullptr;
  const auto create = [&] {
    png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &trap, on_png_error, on_png_warning);
    info = png_create_info_struct(png);
    if (info == nullptr) trap.spring("out of memory");
  };
  const auto encode = [&] {
    png_set_write_fn(png, &encoded, append_png_bytes, [](png_structp /*png*/) {});
    png_set_IHDR(png, info, image.size.width, image.size.height, 8 * image.format.channel_bytes,
                 colour_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (image.format.channels == 4 && colour_type == PNG_COLOR_TYPE_RGB) {
      png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    if (kSwapPngBytes) png_set_swap(png);
    for (int y = 0; y < image.size.height; ++y) {
      png_write_row(png, reinterpret_cast<png_const_bytep>(image.row(y)));
    }
    png_write_end(png, nullptr);
  };
  const bool done = trap.run(create) && trap.run(encode);
  png_destroy_write_struct(&png, &info);
  if (!done) throw WriteError(fmt::format("cannot write {}: {}", path, trap.message()));
  write_output(path, encoded);
}

}  // namespace

std::unique_ptr<ImageDecoder> png_decoder(ImageSource& source) {
  return std::make_unique<PngDecoder>(source);
}

void write_png(const std::string& path, const Image& image) {
  if (image.format.floats) {
    write_integer_png(path, floats_as_rgba16(image));
  } else {
    write_integer_png(path, image);
  }
}

}  // namespace glclbench
