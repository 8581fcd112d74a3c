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

struct BmpKind {
  int header = 40, bits = 24, compression = 0;
  Values masks{};
  std::string between{};  // the header and the pixels: a palette, or a gap
};

std::string bmp_file(Size size, const Values& rows, const BmpKind& kind = {}) {
  std::string header = little_endian({kind.header}, 4) +
                       little_endian({size.width, size.height}, kind.header == 12 ? 2 : 4) +
                       little_endian({1, kind.bits}, 2) +
                       little_endian({kind.compression, 0, 0, 0, 0, 0}, 4) +
                       little_endian(kind.masks, 4);
  if (kind.masks.empty() || kind.header > 40) header.resize(kind.header);
  header += kind.between;
  return "BM" + little_endian({0, 0, 14 + static_cast<int>(header.size())}, 4) + header +
         octets(rows);
}

// Colour n is the grey 255 - n.
std::string grey_palette(int colours, int entry_bytes = 4) {
  std::string palette;
  for (int n = 0; n < colours; ++n) palette += little_endian({0x10101 * (255 - n)}, entry_bytes);
  return palette;
}

Values greys_of(const Values& colours) {
  Values values;
  for (const int n : colours) values.insert(values.end(), {255 - n, 255 - n, 255 - n, 255});
  return values;
}

enum TgaType { kRawTga = 2, kRunLengthTga = 10 };

std::string tga_file(Size size, TgaType type, bool top_first, const Values& data, int flags = 8) {
  return octets({0, 0, type, 0, 0, 0, 0, 0}) + little_endian({0, 0, size.width, size.height}, 2) +
         octets({32, top_first ? 0x20 | flags : flags}) + octets(data);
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
                     Imf::Compression compression = Imf::ZIP_COMPRESSION, int left = -3) {
  const Imath::Box2i window({left, 5}, {left + width - 1, 5});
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
}

TEST_F(Images, TgaRowsStartAtEitherSide) {
  const Values rows = {1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4};
  EXPECT_EQ(decoded(tga_file({2, 2}, kRawTga, true, rows, 0x18)),
            (Values{2, 2, 2, 2, 1, 1, 1, 1, 4, 4, 4, 4, 3, 3, 3, 3}));
  EXPECT_EQ(decoded(tga_file({2, 2}, kRawTga, false, rows, 0x18)),
            Values(rows.rbegin(), rows.rend()));
  EXPECT_THAT(refusal_of(tga_file({2, 2}, kRawTga, true, rows, 0x48)), HasSubstr("interleaved"));
}

TEST_F(Images, EveryBmpHeaderIsReadWithOrWithoutAGap) {
  for (const int header : {12, 16, 40, 52, 56, 64, 108, 124}) {
    for (const int gap : {0, 2, 70'000}) {
      SCOPED_TRACE(testing::Message() << "header " << header << ", gap " << gap);
      const std::string filler(gap, 'x');
      EXPECT_EQ(decoded(bmp_file({1, 1}, {3, 2, 1, 0}, {header, 24, 0, {}, filler})),
                (Values{1, 2, 3, 255}));
      const auto paletted = [&](int bits, const Values& row) {
        const std::string palette = grey_palette(1 << bits, header == 12 ? 3 : 4);
        return decoded(bmp_file({3, 1}, row, {header, bits, 0, {}, palette + filler}));
      };
      EXPECT_EQ(paletted(8, {255, 0, 254, 0}), greys_of({255, 0, 254}));
      EXPECT_EQ(paletted(4, {0xf0, 0xe0, 0, 0}), greys_of({15, 0, 14}));
      EXPECT_EQ(paletted(2, {0xc8, 0, 0, 0}), greys_of({3, 0, 2}));
      EXPECT_EQ(paletted(1, {0xa0, 0, 0, 0}), greys_of({1, 0, 1}));
    }
  }
}

TEST_F(Images, BmpMasksSayWhereTheChannelsAre) {
  const auto pixel = [&](const Values& bytes, const BmpKind& kind) {
    return decoded(bmp_file({1, 1}, bytes, kind));
  };
  const Values masks = {0xff, 0xff00, 0xff0000, ~0xffffff};
  for (const int header : {40, 52, 56, 108, 124}) {
    EXPECT_EQ(pixel({1, 2, 3, 4}, {header, 32, 3, masks}),
              (Values{1, 2, 3, header < 56 ? 255 : 4}));
  }
  EXPECT_EQ(pixel({1, 2, 3, 4}, {40, 32, 6, masks}), (Values{1, 2, 3, 4}));
  EXPECT_EQ(pixel({1, 2, 3, 4}, {40, 32}), (Values{3, 2, 1, 4}));
  EXPECT_EQ(pixel({1, 2, 3, 0}, {40, 32}), (Values{3, 2, 1, 255}));
  EXPECT_EQ(pixel({0x10, 0x7c, 0, 0}, {40, 16}), (Values{255, 0, 132, 255}));
  EXPECT_EQ(pixel({0xe0, 0x07, 0, 0}, {40, 16, 3, {0xf800, 0x7e0, 0x1f}}),
            (Values{0, 255, 0, 255}));
  EXPECT_EQ(pixel({0xff, 0x07, 0, 0}, {40, 32, 3, {0x3ff00000, 0xffc00, 0x3ff}}),
            (Values{0, 64, 65535, 65535}));
}

TEST_F(Images, BmpRunsRepeatCopyAndJump) {
  const BmpKind rle8 = {40, 8, 1, {}, grey_palette(9)}, rle4 = {40, 4, 2, {}, grey_palette(9)};
  EXPECT_EQ(
      decoded(bmp_file({4, 3}, {0, 3, 1, 2, 3, 0, 1, 4, 0, 0, 1, 5, 0, 2, 1, 1, 1, 6, 0, 1}, rle8)),
      greys_of({0, 0, 6, 0, 5, 0, 0, 0, 1, 2, 3, 4}));
  EXPECT_EQ(decoded(bmp_file({8, 1}, {0, 5, 0x12, 0x34, 0x50, 0, 3, 0x67, 0, 1}, rle4)),
            greys_of({1, 2, 3, 4, 5, 6, 7, 6}));
  EXPECT_EQ(decoded(bmp_file({2, 1}, {2, 3, 2, 1, 0, 1}, {64, 24, 4})),
            (Values{1, 2, 3, 255, 1, 2, 3, 255}));
  EXPECT_EQ(decoded(bmp_file({1, 1}, {4, 7, 0, 1}, rle8)), greys_of({7}));
  EXPECT_THAT(refusal_of(bmp_file({1, 1}, {9, 7, 0, 1}, rle8)), HasSubstr("longer than its row"));
  EXPECT_THAT(refusal_of(bmp_file({1, 1}, {1, 9, 0, 1}, rle8)), HasSubstr("not in its palette"));
  EXPECT_THAT(refusal_of(bmp_file({1, 1}, {}, {40, 0, 5})), HasSubstr("kind of BMP is not read"));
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

TEST_F(Images, ALoneExrChannelIsGrey) {
  EXPECT_EQ(first_pixel(loaded(exr_file(1, {"Z"}, Imf::FLOAT))), (Floats{1.5, 1.5, 1.5, 1}));
  EXPECT_EQ(first_pixel(loaded(exr_file(1, {"Y", "A"}, Imf::HALF))), (Floats{1.5, 1.5, 1.5, 2.5}));
  EXPECT_EQ(first_pixel(loaded(exr_file(1, {"A"}, Imf::HALF))), (Floats{1.5, 1.5, 1.5, 1}));
}

TEST_F(Images, ExrColoursComeFromOutsideTheLayersOrFromTheOnlyOne) {
  const auto pixel = [&](const std::vector<std::string>& channels) {
    return first_pixel(loaded(exr_file(1, channels, Imf::HALF)));
  };
  EXPECT_EQ(pixel({"a.b.R", "a.b.G", "a.b.B", "a.b.A"}), (Floats{1.5, 2.5, 3.5, 4.5}));
  EXPECT_EQ(pixel({"c.red", "c.green", "c.blue", "depth.Z", "Z"}), (Floats{1.5, 2.5, 3.5, 1}));
  EXPECT_EQ(pixel({"R", "G", "B", "other.R", "other.A"}), (Floats{1.5, 2.5, 3.5, 1}));
  EXPECT_EQ(pixel({"c.Y", "c.A"}), (Floats{1.5, 1.5, 1.5, 2.5}));
  EXPECT_EQ(pixel({"G", "B"}), (Floats{0, 1.5, 2.5, 1}));
  EXPECT_THAT(refusal_of(exr_file(1, {"left.R", "right.R"}, Imf::HALF)),
              HasSubstr("channels left.R, right.R"));
}

TEST_F(Images, TwoExrFilesMustShareTheirDataWindow) {
  const auto at = [&](int left, const std::string& name) {
    return saved(exr_file(2, {"Y"}, Imf::HALF, Imf::NO_COMPRESSION, left), name);
  };
  const std::string refused = refusal(at(0, "a.exr"), at(4, "b.exr"));
  EXPECT_THAT(refused, HasSubstr("data windows differ"));
  EXPECT_THAT(refused, HasSubstr("b.exr covers (4, 5) to (5, 5)"));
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
        bmp_file({2, 1}, {2, 1, 0, 1}, {40, 8, 1, {}, grey_palette(2)}),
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
