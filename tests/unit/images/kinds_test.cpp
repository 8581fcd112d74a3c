// BMP, TGA, PPM, PGM, Radiance HDR and EXR files.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include "gpu/pixels.hpp"
#include "tests/unit/images/fixture.hpp"

namespace glclbench {
namespace {

using Floats = std::vector<float>;

std::string little_endian(const Values& numbers, int bytes) {
  std::string text;
  for (const int number : numbers) {
    for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(number >> 8 * byte);
  }
  return text;
}

std::string bmp_file(Size size, const Values& rows, int compression = 0) {
  return "BM" + little_endian({0, 0, 54, 40, size.width, size.height}, 4) +
         little_endian({1, 24}, 2) + little_endian({compression, 0, 0, 0, 0, 0}, 4) + octets(rows);
}

enum TgaType { kRawTga = 2, kRunLengthTga = 10 };

std::string tga_file(Size size, TgaType type, bool top_first, const Values& data) {
  return octets({0, 0, type, 0, 0, 0, 0, 0}) + little_endian({0, 0, size.width, size.height}, 2) +
         octets({32, top_first ? 0x28 : 0x08}) + octets(data);
}

std::string hdr_file(Size size, const Values& data) {
  return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y " + std::to_string(size.height) + " +X " +
         std::to_string(size.width) + "\n" + octets(data);
}

// Eight equal pixels, as one run for each channel.
std::string run_length_hdr_file() {
  return hdr_file({8, 1}, {2, 2, 0, 8, 136, 128, 136, 64, 136, 32, 136, 130});
}

// One row, away from the origin, whose n-th channel holds n + 1.5 throughout.
std::string exr_file(int width, const std::vector<std::string>& channels, Imf::PixelType type,
                     Imf::Compression compression = Imf::ZIP_COMPRESSION) {
  const Imath::Box2i window({-3, 5}, {width - 4, 5});
  Imf::Header header(window, window);
  header.compression() = compression;
  const std::size_t bytes = type == Imf::HALF ? 2 : 4;
  std::vector<std::byte> rows(channels.size() * width * bytes);
  Imf::FrameBuffer slices;
  for (std::size_t n = 0; n < channels.size(); ++n) {
    std::byte* row = &rows[n * width * bytes];
    encode<float>(Floats(width, n + 1.5F), bytes, true, row);
    header.channels().insert(channels[n], Imf::Channel(type));
    slices.insert(channels[n], Imf::Slice::Make(type, row, window));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(slices);
    file.writePixels();
  }
  return stream.str();
}

Floats first_pixel(const Image& image) {
  Floats values(4);
  decode_pixels<float>(image.format, image.row(0), values);
  return values;
}

TEST_F(Images, BmpAndTgaStartAtEitherEnd) {
  const Values picture = {1, 2, 3, 255, 4, 5, 6, 255};
  EXPECT_EQ(decoded(bmp_file({1, 2}, {6, 5, 4, 0, 3, 2, 1, 0})), picture);
  EXPECT_EQ(decoded(bmp_file({1, -2}, {3, 2, 1, 0, 6, 5, 4, 0})), picture);
  EXPECT_EQ(decoded(tga_file({1, 2}, kRawTga, false, {6, 5, 4, 255, 3, 2, 1, 255})), picture);
  EXPECT_EQ(decoded(tga_file({1, 2}, kRawTga, true, {3, 2, 1, 255, 6, 5, 4, 255})), picture);
  EXPECT_EQ(decoded(tga_file({2, 1}, kRunLengthTga, true, {0x81, 3, 2, 1, 9})),
            (Values{1, 2, 3, 9, 1, 2, 3, 9}));
  EXPECT_THAT(refusal_of(bmp_file({1, 1}, {0, 0, 0, 0}, 1)), HasSubstr("compressed BMP"));
}

TEST_F(Images, PpmAndPgmAreScaledFromTheirOwnMaximum) {
  EXPECT_EQ(decoded("P6\n# made by hand\n1 1\n255\n\n#3"), (Values{'\n', '#', '3', 255}));
  EXPECT_EQ(decoded("P3\r\n1 1 # size\r\n255\r\n1 20\t255"), (Values{1, 20, 255, 255}));
  EXPECT_EQ(decoded("P2 1 1 15 5\n"), (Values{85, 85, 85, 255}));
  EXPECT_EQ(decoded("P5 1 1 65535\n\1\2"), (Values{258, 258, 258, 65535}));
  EXPECT_EQ(decoded("P5 1 1 1023\n\3\377"), (Values{65535, 65535, 65535, 65535}));
  for (const char* bad : {"P2 1 1 15 16 ", "P2 1 1 0 0", "P2 1 1 65536 0", "P2 0 1 9 ",
                          "P2 1 1 9 -1", "P5\r\n1 1\r\n255\r\nx"}) {
    EXPECT_THAT(refusal_of(bad), HasSubstr("corrupt or unsupported PGM")) << bad;
  }
}

TEST_F(Images, RadianceFilesKeepValuesOverOne) {
  EXPECT_EQ(first_pixel(loaded(hdr_file({1, 1}, {128, 64, 32, 130}))), (Floats{2, 1, 0.5, 1}));
  EXPECT_EQ(first_pixel(loaded(run_length_hdr_file())), (Floats{2, 1, 0.5, 1}));
}

TEST_F(Images, ExrFilesKeepTheirTypeUnderEveryCompression) {
  for (int method = 0; method < Imf::NUM_COMPRESSION_METHODS; ++method) {
    const Image image = loaded(
        exr_file(64, {"R", "G", "B", "A"}, Imf::HALF, static_cast<Imf::Compression>(method)));
    EXPECT_EQ(image.format.name, "rgba16f");
    EXPECT_THAT(first_pixel(image),
                testing::Pointwise(testing::FloatNear(0.05F), Floats{1.5, 2.5, 3.5, 4.5}));
  }
  const Image floats = loaded(exr_file(1, {"R", "G", "B", "Z"}, Imf::FLOAT));
  EXPECT_EQ(floats.format.name, "rgba32f");
  EXPECT_EQ(first_pixel(floats), (Floats{1.5, 2.5, 3.5, 1}));
}

TEST_F(Images, ALoneExrChannelIsGreyAndLayersAreRefused) {
  EXPECT_EQ(first_pixel(loaded(exr_file(1, {"Z"}, Imf::FLOAT))), (Floats{1.5, 1.5, 1.5, 1}));
  EXPECT_EQ(first_pixel(loaded(exr_file(1, {"Y", "A"}, Imf::HALF))), (Floats{1.5, 1.5, 1.5, 2.5}));
  EXPECT_THAT(refusal_of(exr_file(1, {"left.R", "right.R"}, Imf::HALF)),
              HasSubstr("channels left.R, right.R"));
}

TEST_F(Images, OneFloatFileMakesBothFloat) {
  const ImagePair pair =
      load_image_pair(saved("P2 1 1 255 51\n"), saved(exr_file(1, {"Y"}, Imf::HALF), "b.exr"));
  EXPECT_EQ(stored<float>(pair.input), (Floats{0.2F, 0.2F, 0.2F, 1}));
  EXPECT_EQ(stored<float>(pair.reference), (Floats{1.5, 1.5, 1.5, 1}));
}

TEST_F(Images, EveryKindIsRefusedWhenTooLarge) {
  for (const std::string& file :
       {bmp_file({32769, 1}, {}), bmp_file({1, -32769}, {}),
        tga_file({1, 32769}, kRawTga, true, {}), std::string("P6 99999999999 1 255\n"),
        hdr_file({32769, 1}, {}), exr_file(32769, {"Y"}, Imf::HALF)}) {
    EXPECT_THAT(refusal_of(file), HasSubstr("32768"));
  }
  EXPECT_THAT(refusal_of(bmp_file({20'000, 20'000}, {})), HasSubstr("268435456"));
}

// Rows that are longer than stb_image's buffer take another path through it.
TEST_F(Images, EveryKindIsRefusedWhenCutOff) {
  for (const std::string& file :
       {bmp_file({43, 1}, Values(132, 7)), tga_file({70, 1}, kRawTga, true, Values(280, 7)),
        tga_file({2, 1}, kRunLengthTga, true, {0x81, 3, 2, 1, 9}),
        std::string("P6 2 1 255\nabcdef"), std::string("P3 1 1 255 1 2 3"),
        hdr_file({2, 1}, Values(8, 128)), run_length_hdr_file(), exr_file(4, {"Y"}, Imf::HALF)}) {
    EXPECT_EQ(refusal_of(file), "(accepted)");
    for (std::size_t length = 1; length < file.size(); ++length) {
      const char* cause = length < 18 ? "a.png: " : "cut off";
      ASSERT_THAT(refusal_of(file.substr(0, length)), HasSubstr(cause)) << file.substr(0, length);
    }
  }
}

}  // namespace
}  // namespace glclbench
