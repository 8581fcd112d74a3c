// Reading and writing PNG. libpng's simplified API is of no use here: it converts gamma and
// premultiplies 16-bit alpha, and the stored values are what counts.
#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/error_trap.hpp"
#include "bench/measuring/images/images.hpp"
#include "gpu/pixels.hpp"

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
      // The caller has tighter maxima, and better words for them.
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
    Image image = unfilled_image(
        format_named(png_get_bit_depth(png_, info_) == 16 ? "rgba16" : "rgba8"), size());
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
          png_read_row(png_, reinterpret_cast<png_bytep>(grown_row(image, y)), nullptr);
        }
      }
      png_read_end(png_, nullptr);
    });
    return image;
  }

 private:
  static void read_bytes(png_structp png, png_bytep target, std::size_t count) {
    auto& source = *static_cast<ImageSource*>(png_get_io_ptr(png));
    if (source.read(target, count) < count) png_error(png, "no more data");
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

Format png_format(const Format& format) {
  const bool bytes = format.channel_bytes == 1;
  if (format.channels == 1) return format_named(bytes ? "r8" : "r16");
  if (format.channels < 4) return format_named("rgb8");
  return format_named(bytes ? "rgba8" : "rgba16");
}

// What a viewer makes of an image's alpha.
struct Visibility {
  bool any_alpha = false;
  std::size_t marked = 0;  // pixels that are not zero
  std::size_t faint = 0;   // those of them that are all but transparent
};

Visibility visibility_of(const Image& image) {
  Visibility seen;
  if (image.format.channels < 4) return seen;
  std::array<float, 4> pixel{};
  for (std::size_t at = 0; at < image.bytes.size(); at += image.format.pixel_bytes()) {
    decode_pixels<float>(image.format, &image.bytes[at], pixel);
    if (pixel == std::array<float, 4>{}) continue;
    seen.any_alpha |= pixel[3] > 0;
    seen.marked += 1;
    seen.faint += pixel[3] < image.format.one(3) / 8 ? 1 : 0;
  }
  return seen;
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

void write_integer_png(const std::string& path, const Image& image, bool alpha) {
  const int without_alpha = image.format.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB;
  const int colour_type = alpha ? PNG_COLOR_TYPE_RGB_ALPHA : without_alpha;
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
    if (image.format.channels == 4 && !alpha) {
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

std::string write_png(const std::string& path, const Image& image) {
  const Format format = png_format(image.format);
  if (format != image.format) return write_png(path, converted(image, format));
  const Visibility seen = visibility_of(image);
  write_integer_png(path, image, seen.any_alpha);
  if (!seen.any_alpha || seen.faint <= seen.marked / 2) return "";
  return fmt::format(
      "{} will look blank: its alpha is the difference of the alphas, which leaves {} of its {} "
      "changed pixels all but transparent. To see them, switch off alpha in your viewer, or run "
      "with --format rgb8.",
      path, seen.faint, seen.marked);
}

}  // namespace glclbench
