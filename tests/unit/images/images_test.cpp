#include "bench/measuring/images/images.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "tests/unit/images/encoders.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;

template <typename Value>
Image image_of(const char* format, const std::vector<Value>& values) {
  const Format named = format_named(format);
  Image image(named, {static_cast<int>(values.size()) / named.channels, 1});
  std::memcpy(image.bytes.data(), values.data(), image.bytes.size());
  return image;
}

template <typename Value>
std::vector<Value> stored(const Image& image) {
  std::vector<Value> values(image.bytes.size() / sizeof(Value));
  std::memcpy(values.data(), image.bytes.data(), image.bytes.size());
  return values;
}

Values values_of(const Image& image) {
  const auto widened = [](const auto& values) { return Values(values.begin(), values.end()); };
  return image.format.channel_bytes == 1 ? widened(stored<std::uint8_t>(image))
                                         : widened(stored<std::uint16_t>(image));
}

class Images : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string saved(const std::string& content, const std::string& name = "a.png") {
    std::ofstream(folder_ + name, std::ios::binary) << content;
    return folder_ + name;
  }

  Values decoded(const std::string& content) {
    const std::string path = saved(content);
    return values_of(load_image_pair(path, path).input);
  }

  static std::string refusal(const std::string& input, const std::string& reference) {
    try {
      load_image_pair(input, reference);
    } catch (const BadInput& error) {
      return error.what();
    }
    return "(accepted)";
  }

  std::string refusal_of(const std::string& content) {
    const std::string path = saved(content);
    return refusal(path, path);
  }

  // The values that come back, after the file's bit depth and colour type.
  Values written(const Image& image) {
    write_png(folder_ + "out.png", image);
    const std::string file = read_file(folder_ + "out.png", 1 << 20);
    Values values = decoded(file);
    values.insert(values.begin(), {file.at(24), file.at(25)});
    return values;
  }

  const std::string folder_ = testing::TempDir() + "images-" + std::to_string(getpid()) + "/";
};

TEST_F(Images, GreyOfEveryDepthFillsTheRange) {
  EXPECT_EQ(decoded(png_file({2, 1}, kGrey, 1, {{0x80}})),
            (Values{255, 255, 255, 255, 0, 0, 0, 255}));
  EXPECT_EQ(decoded(png_file({1, 1}, kGrey, 2, {{0x40}})), (Values{85, 85, 85, 255}));
  EXPECT_EQ(decoded(png_file({1, 1}, kGrey, 4, {{0x30}})), (Values{51, 51, 51, 255}));
  EXPECT_EQ(decoded(png_file({1, 1}, kGrey, 8, {{7}})), (Values{7, 7, 7, 255}));
  EXPECT_EQ(decoded(png_file({1, 1}, kGrey, 16, {{1, 2}})), (Values{258, 258, 258, 65535}));
}

TEST_F(Images, AlphaComesFromAChannelOrFromTrns) {
  EXPECT_EQ(decoded(png_file({1, 1}, kGreyAlpha, 8, {{7, 9}})), (Values{7, 7, 7, 9}));
  EXPECT_EQ(decoded(png_file({1, 1}, kRgba, 16, {{1, 2, 0, 3, 4, 0, 0, 0}})),
            (Values{258, 3, 1024, 0}));
  const std::string palette = chunk("PLTE", octets({1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(decoded(png_file({1, 1}, kPalette, 8, {{1}}, palette)), (Values{4, 5, 6, 255}));
  EXPECT_EQ(decoded(png_file({2, 1}, kPalette, 4, {{0x10}}, palette + chunk("tRNS", octets({9})))),
            (Values{4, 5, 6, 255, 1, 2, 3, 9}));
  EXPECT_EQ(decoded(png_file({2, 1}, kGrey, 8, {{5, 6}}, chunk("tRNS", octets({0, 5})))),
            (Values{5, 5, 5, 0, 6, 6, 6, 255}));
  EXPECT_EQ(decoded(png_file({2, 1}, kRgb, 8, {{1, 2, 3, 1, 2, 4}},
                             chunk("tRNS", octets({0, 1, 0, 2, 0, 3})))),
            (Values{1, 2, 3, 0, 1, 2, 4, 255}));
}

TEST_F(Images, ColourChunksChangeNothing) {
  for (const std::string& extra : {chunk("gAMA", big_endian(100'000)), chunk("sRGB", octets({0})),
                                   chunk("iCCP", "no profile"), chunk("sBIT", octets({5, 6, 5}))}) {
    EXPECT_EQ(decoded(png_file({1, 1}, kRgb, 8, {{64, 128, 192}}, extra)),
              (Values{64, 128, 192, 255}));
  }
}

TEST_F(Images, InterlacedPixelsFindTheirPlaces) {
  EXPECT_EQ(decoded(png_file({3, 2}, kGrey, 8, {{1}, {3}, {2}, {4, 5, 6}}, "", true)),
            decoded(png_file({3, 2}, kGrey, 8, {{1, 2, 3}, {4, 5, 6}})));
}

TEST_F(Images, JpegIsToldByContent) {
  EXPECT_EQ(decoded(jpeg_file({1, 1}, JCS_GRAYSCALE, {77}, false, 3)), (Values{77, 77, 77, 255}));
  for (const bool progressive : {false, true}) {
    const Values values = decoded(jpeg_file({17, 9}, JCS_RGB, {200, 100, 50}, progressive));
    ASSERT_EQ(values.size(), 17U * 9 * 4);
    const Values colour = {200, 100, 50, 255};
    for (std::size_t i = 0; i < values.size(); ++i) ASSERT_NEAR(values[i], colour[i % 4], 1);
  }
  EXPECT_THAT(refusal_of(jpeg_file({1, 1}, JCS_CMYK, {1, 2, 3, 4})), HasSubstr("CMYK"));
}

TEST_F(Images, OneDeepFileMakesBothDeep) {
  const std::string shallow = saved(png_file({1, 1}, kRgb, 8, {{0, 1, 255}}));
  const std::string deep = saved(png_file({1, 1}, kGrey, 16, {{0, 9}}), "b.png");
  const ImagePair pair = load_image_pair(shallow, deep);
  EXPECT_EQ(pair.input.format.name, "rgba16");
  EXPECT_EQ(values_of(pair.input), (Values{0, 257, 65535, 65535}));
  EXPECT_EQ(values_of(pair.reference), (Values{9, 9, 9, 65535}));
  EXPECT_EQ(load_image_pair(deep, shallow).reference.bytes, pair.input.bytes);
}

TEST_F(Images, RecordsHoldTheNameAndTheWholeFilesHash) {
  // Stored, not compressed, so that the file is the same with any zlib.
  const std::string file = png_file({1, 1}, kGrey, 8, {}).substr(0, 33) +
                           chunk("IDAT", octets({0x78, 1, 1, 2, 0, 0xfd, 0xff, 0, 7, 0, 9, 0, 8})) +
                           chunk("IEND", "");
  const auto records =
      load_image_pair(saved(file), saved(file + std::string(200'000, 'x'), "b c.png")).records;
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[0].role + " " + records[0].name, "input a.png");
  EXPECT_EQ(records[1].role + " " + records[1].name, "reference b c.png");
  EXPECT_EQ(records[0].sha256, "0080ee46f2163f3cf6b6f996bd876fe36cb2aa09d783465440f03b6febf87283");
  EXPECT_EQ(records[1].sha256, "c6d7564448452753d996a03f26fa182c0a35f4a2af29df320faafa1fce9a9621");
}

TEST_F(Images, RefusalsNameTheFileAndTheCause) {
  const std::string good = saved(png_file({1, 1}, kGrey, 8, {{0}}), "good.png");
  EXPECT_THAT(refusal(good, folder_ + "none.png"), HasSubstr("none.png: No such file"));
  EXPECT_THAT(refusal(folder_, good), HasSubstr("a folder"));
  EXPECT_THAT(refusal_of(""), HasSubstr("a.png: the file is empty"));
  EXPECT_THAT(refusal_of("GIF89a"), HasSubstr("a.png: not a PNG or JPEG"));
  const std::string unequal = refusal(good, saved(png_file({2, 1}, kGrey, 8, {{0, 0}})));
  EXPECT_THAT(unequal, HasSubstr("good.png is 1x1"));
  EXPECT_THAT(unequal, HasSubstr("a.png is 2x1"));
}

TEST_F(Images, OversizedHeadersAreRefused) {
  EXPECT_THAT(refusal_of(png_file({32769, 1}, kGrey, 8, {})), HasSubstr("32768"));
  EXPECT_THAT(refusal_of(png_file({1, 0x7fffffff}, kRgba, 16, {})), HasSubstr("32768"));
  EXPECT_THAT(refusal_of(png_file({16385, 16384}, kGrey, 8, {})), HasSubstr("268435456"));
  EXPECT_THAT(refusal_of(jpeg_file({40'000, 1}, JCS_GRAYSCALE, {0})), HasSubstr("32768"));
}

TEST_F(Images, AFileCutOffAnywhereIsRefused) {
  for (const std::string& file :
       {png_file({1, 2}, kGrey, 8, {{1}, {2}}), jpeg_file({24, 24}, JCS_GRAYSCALE, {9}),
        jpeg_file({24, 24}, JCS_GRAYSCALE, {9}, true)}) {
    for (std::size_t length = 4; length < file.size(); ++length) {
      ASSERT_THAT(refusal_of(file.substr(0, length)), HasSubstr("cut off")) << length;
    }
  }
}

TEST_F(Images, CorruptFilesAreRefused) {
  const std::string png = png_file({1, 1}, kGrey, 8, {{5}}, chunk("tRNS", octets({0, 5})));
  for (std::size_t at = 0; at < png.size(); ++at) {
    std::string damaged = png;
    damaged[at] ^= 1;
    ASSERT_THAT(refusal_of(damaged), HasSubstr("a.png: ")) << at;
  }
  EXPECT_THAT(refusal_of(png_file({1, 2}, kGrey, 8, {{1}})), HasSubstr("corrupt"));
  // The end marker comes too early, of which libjpeg only warns.
  std::string jpeg = jpeg_file({256, 256}, JCS_GRAYSCALE, {9});
  EXPECT_THAT(refusal_of(jpeg.erase(jpeg.size() - 102, 100)), HasSubstr("corrupt"));
}

TEST(Converted, DropsChannelsAndScalesWithRounding) {
  const Image bytes = image_of<std::uint8_t>("rgba8", {0, 51, 128, 255, 9, 8, 7, 6});
  EXPECT_EQ(values_of(converted(bytes, format_named("r8"))), (Values{0, 9}));
  EXPECT_EQ(values_of(converted(bytes, format_named("rgb8"))), (Values{0, 51, 128, 9, 8, 7}));
  EXPECT_EQ(converted(bytes, format_named("srgb8-alpha8")).bytes, bytes.bytes);
  const Image words = image_of<std::uint16_t>("rgba16", {128, 129, 32896, 65535});
  EXPECT_EQ(values_of(converted(words, format_named("rgba8"))), (Values{0, 1, 128, 255}));
  for (const Format& format : kFormats) EXPECT_TRUE(converted(words, format).format == format);
}

TEST(Converted, FloatsAreFractionsOfTheMaximum) {
  for (const Image& image : {image_of<std::uint8_t>("rgba8", {0, 51, 85, 255}),
                             image_of<std::uint16_t>("rgba16", {0, 13107, 21845, 65535})}) {
    EXPECT_EQ(stored<float>(converted(image, format_named("rgba32f"))),
              (std::vector<float>{0, 0.2F, 1.0F / 3, 1}));
    EXPECT_EQ(values_of(converted(image, format_named("rgba16f"))),
              (Values{0, 0x3266, 0x3555, 0x3c00}));
  }
}

TEST_F(Images, IntegersAreWrittenExactly) {
  EXPECT_EQ(written(image_of<std::uint8_t>("r8", {7})), (Values{8, kGrey, 7, 7, 7, 255}));
  EXPECT_EQ(written(image_of<std::uint8_t>("rgb8", {1, 2, 3})), (Values{8, kRgb, 1, 2, 3, 255}));
  EXPECT_EQ(written(image_of<std::uint8_t>("srgb8-alpha8", {1, 2, 3, 0, 5, 6, 7, 1})),
            (Values{8, kRgba, 1, 2, 3, 0, 5, 6, 7, 1}));
  EXPECT_EQ(written(image_of<std::uint16_t>("rgba16", {1, 258, 65534, 256})),
            (Values{16, kRgba, 1, 258, 65534, 256}));
  EXPECT_THROW(write_png(folder_ + "no/out.png", image_of<std::uint8_t>("r8", {7})), WriteError);
}

TEST_F(Images, FloatsAreWrittenClamped) {
  EXPECT_EQ(written(image_of<float>("rgba32f", {-1, NAN, 0.2F, INFINITY})),
            (Values{16, kRgba, 0, 0, 13107, 65535}));
  EXPECT_EQ(written(image_of<std::uint16_t>("rgba16f", {0xbc00, 0x3400, 0x3c00, 0x7bff})),
            (Values{16, kRgba, 0, 16384, 65535, 65535}));
}

TEST_F(Images, AlphaThatIsZeroThroughoutIsLeftOut) {
  EXPECT_EQ(written(image_of<std::uint8_t>("rgba8", {1, 2, 3, 0, 4, 5, 6, 0})),
            (Values{8, kRgb, 1, 2, 3, 255, 4, 5, 6, 255}));
  EXPECT_EQ(written(image_of<std::uint16_t>("rgba16", {1, 2, 300, 0, 4, 500, 6, 0})),
            (Values{16, kRgb, 1, 2, 300, 65535, 4, 500, 6, 65535}));
}

}  // namespace
}  // namespace glclbench
