// Reading JPEG through libjpeg-turbo.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <new>
#include <utility>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
// And jerror.h needs jpeglib.h.
#include <jerror.h>

#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/error_trap.hpp"

namespace glclbench {
namespace {

// After any other warning, libjpeg makes up the pixels that it cannot decode.
constexpr std::array kHarmlessWarnings = {JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                          JWRN_NOT_SEQUENTIAL};

// Errors about a valid file: one with 12 bits, a lossless one, and rarer kinds.
constexpr std::array kUnreadKinds = {
    JERR_BAD_PRECISION,        JERR_SOF_UNSUPPORTED, JERR_NOT_COMPILED, JERR_CONVERSION_NOTIMPL,
    JERR_FRACT_SAMPLE_NOTIMPL, JERR_EMPTY_IMAGE,     JERR_IMAGE_TOO_BIG};
constexpr int kFirstJpegLsMarker = 0xf7, kLastJpegLsMarker = 0xf8;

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
    Image image = unfilled_image(format_named("rgba8"), size());
    guarded([this, &image] {
      // Where there is one Huffman scan, libjpeg notices if any of it is missing.
      end_is_optional_ = jpeg_has_multiple_scans(&jpeg_) == FALSE && jpeg_.arith_code == FALSE;
      jpeg_.out_color_space = JCS_EXT_RGBA;
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < image.size.height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(grown_row(image, y));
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

  // A negative level is a warning.
  static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 &&
        std::count(kHarmlessWarnings.begin(), kHarmlessWarnings.end(), jpeg->err->msg_code) == 0)
      on_error(jpeg);
  }

  static boolean fill_input(j_decompress_ptr jpeg) {
    auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
    static constexpr std::array<unsigned char, 2> kEnd = {0xff, JPEG_EOI};
    auto bytes = self.source_.take(SIZE_MAX);
    if (bytes.empty() && std::exchange(self.end_is_optional_, false)) bytes = kEnd;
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
    if (trap_.run(calls)) return;
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    const int marker = errors_.msg_code == JERR_UNKNOWN_MARKER ? errors_.msg_parm.i[0] : 0;
    if (std::count(kUnreadKinds.begin(), kUnreadKinds.end(), errors_.msg_code) == 0 &&
        (marker < kFirstJpegLsMarker || marker > kLastJpegLsMarker)) {
      source_.refuse_damaged("JPEG", trap_.message());
    }
    source_.refuse(fmt::format(
        "this kind of JPEG is not read ({}); save it as PNG, or as an ordinary 8-bit JPEG",
        trap_.message()));
  }

  [[nodiscard]] Size size() const {
    return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
  }

  ImageSource& source_;
  ErrorTrap trap_;
  jpeg_error_mgr errors_{};
  jpeg_source_mgr input_{};
  jpeg_decompress_struct jpeg_{};
  bool end_is_optional_ = false;  // some cameras leave out the marker that ends a file
};

}  // namespace

std::unique_ptr<ImageDecoder> jpeg_decoder(ImageSource& source) {
  return std::make_unique<JpegDecoder>(source);
}

}  // namespace glclbench
