// Reading JPEG through libjpeg-turbo.
#include <array>
#include <cstdint>
#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/error_trap.hpp"

namespace glclbench {
namespace {

class JpegDecoder final : public ImageDecoder {
 public:
  explicit JpegDecoder(ImageSource& source) : source_(source) {
    jpeg_.client_data = this;
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    input_.init_source = input_.term_source = [](j_decompress_ptr /*jpeg*/) {};
    input_.fill_input_buffer = fill_input;
    input_.skip_input_data = skip_input;
    input_.resync_to_restart = jpeg_resync_to_restart;
  }
  ~JpegDecoder() override { jpeg_destroy_decompress(&jpeg_); }

  Size read_header() override {
    guarded([this] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.src = &input_;
      jpeg_read_header(&jpeg_, TRUE);
    });
    if (jpeg_.jpeg_color_space == JCS_CMYK || jpeg_.jpeg_color_space == JCS_YCCK) {
      source_.refuse("a CMYK JPEG has no RGB values to compare; convert it to RGB or grey");
    }
    return size();
  }

  Image read_pixels() override {
    Image image(format_named("rgba8"), size());
    guarded([this, &image] {
      jpeg_.out_color_space = JCS_EXT_RGBA;
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < image.size.height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(image.row(y));
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_decompress(&jpeg_);
    });
    return image;
  }

 private:
  static void on_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    static_cast<JpegDecoder*>(jpeg->client_data)->trap_.spring(message.data());
  }

  // After a warning (a negative level) libjpeg would make up the pixels that it cannot decode.
  static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0) on_error(jpeg);
  }

  static boolean fill_input(j_decompress_ptr jpeg) {
    auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
    const auto bytes = self.source_.take(SIZE_MAX);
    if (bytes.empty()) self.trap_.spring("no more data");
    jpeg->src->next_input_byte = bytes.data();
    jpeg->src->bytes_in_buffer = bytes.size();
    return TRUE;
  }

  static void skip_input(j_decompress_ptr jpeg, long count) {
    std::size_t left = count > 0 ? count : 0;
    while (left > jpeg->src->bytes_in_buffer) {
      left -= jpeg->src->bytes_in_buffer;
      fill_input(jpeg);
    }
    jpeg->src->next_input_byte += left;
    jpeg->src->bytes_in_buffer -= left;
  }

  template <typename Calls>
  void guarded(const Calls& calls) {
    if (!trap_.run(calls)) source_.refuse_damaged("JPEG", trap_.message());
  }

  [[nodiscard]] Size size() const {
    return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
  }

  ImageSource& source_;
  ErrorTrap trap_;
  jpeg_error_mgr errors_{};
  jpeg_source_mgr input_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

std::unique_ptr<ImageDecoder> jpeg_decoder(ImageSource& source) {
  return std::make_unique<JpegDecoder>(source);
}

}  // namespace glclbench
