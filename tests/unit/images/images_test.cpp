// PNG and JPEG files, and what holds for files of every kind.
#include "tests/unit/images/fixture.hpp"

namespace glclbench {
namespace {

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
  EXPECT_THAT(refusal_of("GIF89a"),
              HasSubstr("PNG, JPEG, BMP, TGA, PPM, PGM, EXR and Radiance HDR"));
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
  const std::string jpeg = jpeg_file({24, 24}, JCS_GRAYSCALE, {9});
  for (const std::string& file :
       {png_file({1, 2}, kGrey, 8, {{1}, {2}}), jpeg.substr(0, jpeg.size() - 2),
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

TEST_F(Images, AJpegWithAllItsPixelsIsReadDespiteItsFlaws) {
  const std::string plain = jpeg_file({24, 24}, JCS_RGB, {200, 100, 50});
  const std::size_t scan = plain.find("\xff\xda");
  const auto with = [&](std::size_t at, std::size_t count, const Values& bytes) {
    return std::string(plain).replace(at, count, octets(bytes));
  };
  for (const std::string& flawed :
       {with(scan, 0, {0, 0}),                     // padding before a marker
        with(plain.size() - 2, 0, Values(40, 0)),  // and before the last
        with(plain.size() - 2, 2, {}),             // no last marker
        with(plain.find("JFIF") + 5, 1, {2}),      // an unknown version
        with(scan + 12, 1, {0})}) {                // a scan's unused parameters left at zero
    EXPECT_EQ(decoded(flawed), decoded(plain));
  }
}

TEST_F(Images, RareKindsOfJpegAreNotCalledCorrupt) {
  const std::string plain = jpeg_file({8, 8}, JCS_GRAYSCALE, {9});
  const std::size_t frame = plain.find("\xff\xc0");
  // Lossless, hierarchical, JPEG-LS, and 12 bits.
  for (const auto& [at, byte] : {std::pair{1, 0xc3}, {1, 0xc5}, {1, 0xf7}, {4, 12}}) {
    const std::string refused =
        refusal_of(std::string(plain).replace(frame + at, 1, octets({byte})));
    EXPECT_THAT(refused, HasSubstr("this kind of JPEG is not read"));
    EXPECT_THAT(refused, testing::Not(HasSubstr("corrupt")));
  }
}

TEST_F(Images, AnInputAloneIsItsOwnReference) {
  const ImagePair pair = load_image_pair(saved(png_file({1, 1}, kGrey, 8, {{7}})), "");
  EXPECT_EQ(values_of(pair.reference), (Values{7, 7, 7, 255}));
  EXPECT_EQ(pair.records.size(), 1U);
}

}  // namespace
}  // namespace glclbench
