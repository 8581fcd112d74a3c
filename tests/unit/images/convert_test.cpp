// Bringing an image into a format, and saving one.
#include <cmath>

#include "tests/unit/images/fixture.hpp"

namespace glclbench {
namespace {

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

TEST(Converted, EveryLayoutGetsItsChannelsInItsOwnOrder) {
  const Image image = image_of<std::uint8_t>("rgba8", {255, 51, 0, 255, 1, 2, 3, 85});
  const auto in = [&](const char* format) { return converted(image, format_named(format)); };
  using Words = std::vector<std::uint32_t>;
  EXPECT_EQ(values_of(in("bgra8")), (Values{0, 51, 255, 255, 3, 2, 1, 85}));
  EXPECT_EQ(converted(in("bgra8"), image.format).bytes, image.bytes);
  EXPECT_EQ(values_of(in("rg8")), (Values{255, 51, 1, 2}));
  EXPECT_EQ(values_of(in("r16")), (Values{65535, 257}));
  EXPECT_EQ(stored<float>(in("r32f")), (std::vector<float>{1, 1.0F / 255}));
  EXPECT_EQ(in("depth32f").bytes, in("r32f").bytes);
  EXPECT_EQ(stored<std::uint32_t>(in("rgb10-a2")),
            (Words{1023U | 205U << 10 | 3U << 30, 4U | 8U << 10 | 12U << 20 | 1U << 30}));
  EXPECT_EQ(stored<std::uint32_t>(in("depth24-stencil8")), (Words{0xffffff00, 0x01010100}));
}

TEST(Converted, OnlyColourFloatsGoBeyondZeroToOne) {
  const Image image = image_of<float>("r32f", {-2, 0.5F, 3.75F, INFINITY, NAN});
  const auto in = [&](const char* format) { return converted(image, format_named(format)); };
  EXPECT_EQ(values_of(in("r8")), (Values{0, 128, 255, 255, 0}));
  EXPECT_EQ(stored<float>(in("depth32f")), (std::vector<float>{0, 0.5F, 1, 1, 0}));
  EXPECT_EQ(stored<std::uint32_t>(in("depth24-stencil8")).at(2), 0xffffff00);
  const std::vector<float> colours = stored<float>(in("rgba32f"));
  EXPECT_EQ(colours.at(0), -2);
  EXPECT_EQ(colours.at(8), 3.75F);
  EXPECT_EQ(colours.at(12), INFINITY);
  EXPECT_TRUE(std::isnan(colours.at(16)));
}

TEST_F(Images, EveryLayoutIsWrittenAsItsColours) {
  const Image image = image_of<std::uint8_t>("rgba8", {255, 85, 0, 170});
  const auto as = [&](const char* name) { return written(converted(image, format_named(name))); };
  EXPECT_EQ(as("bgra8"), (Values{8, kRgba, 255, 85, 0, 170}));
  EXPECT_EQ(as("rg8"), (Values{8, kRgb, 255, 85, 0, 255}));
  EXPECT_EQ(as("rgb10-a2"), (Values{16, kRgba, 65535, 21845, 0, 43690}));
  for (const char* name : {"r16", "r32f", "depth32f", "depth24-stencil8", "depth24-word"}) {
    EXPECT_EQ(as(name), (Values{16, kGrey, 65535, 65535, 65535, 65535})) << name;
  }
}

TEST_F(Images, AlphaThatHidesThePictureGivesAWarning) {
  const auto warning = [&](const std::vector<std::uint8_t>& values) {
    return write_png(folder_ + "out.png", image_of("rgba8", values));
  };
  EXPECT_THAT(warning({9, 9, 9, 0, 9, 9, 9, 0, 0, 0, 0, 255, 0, 0, 0, 0}),
              testing::AllOf(HasSubstr("out.png will look blank"), HasSubstr("2 of its 3")));
  EXPECT_EQ(warning({9, 9, 9, 0, 0, 0, 0, 0}), "");
  EXPECT_EQ(warning({9, 9, 9, 200, 0, 0, 0, 0, 0, 0, 0, 0}), "");
}

}  // namespace
}  // namespace glclbench
