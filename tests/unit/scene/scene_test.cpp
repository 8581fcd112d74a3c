#include <gmock/gmock.h>

#include <cstring>
#include <numeric>

#include "bench/measuring/scene/damage.hpp"
#include "bench/measuring/scene/oracle.hpp"
#include "bench/measuring/scene/values.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;
using testing::Optional;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// Black but for two pixels, in the first tile and in the last, partial one.
Scene two_spots() {
  const Image black(format_named("rgb8"), {18, 17});
  Image input = black;
  input.row(2)[3 * 3] = std::byte{10};
  input.row(2)[3 * 3 + 2] = std::byte{250};
  input.row(16)[17 * 3 + 1] = std::byte{7};
  return {input, black, 1};
}

Oracle oracle_for(const Scene& scene, std::string_view workload, double threshold = 0) {
  const Image& reference = scene.reference();
  return {scene, make_job(workload, reference.format.name, reference.size, threshold), 5};
}

std::string first_answer(std::string_view workload, double threshold = 0) {
  const Scene scene = two_spots();
  const Oracle oracle = oracle_for(scene, workload, threshold);
  return oracle.describe(oracle.answer(0));
}

TEST(Oracle, AnswersForTheUnalteredInputFirst) {
  EXPECT_EQ(first_answer("abs-diff"), "sum 267, max 250, changed 2");
  EXPECT_EQ(first_answer("tile-sad"), "sum 267, max 260, changed 2");
  EXPECT_EQ(first_answer("changed-region"), "changed 2, box (3, 2)-(17, 16)");
}

TEST(Oracle, ADifferenceMustExceedTheThreshold) {
  EXPECT_EQ(first_answer("changed-region", 6.9), "changed 2, box (3, 2)-(17, 16), sum 267");
  EXPECT_EQ(first_answer("changed-region", 7), "changed 1, box (3, 2)-(3, 2), sum 267");
  EXPECT_EQ(first_answer("changed-region", 250), "changed 0, no box, sum 267");
}

TEST(Oracle, NamesTheFirstWrongValue) {
  const Scene scene = two_spots();
  const Oracle oracle = oracle_for(scene, "abs-diff");
  const OutputLayout layout(oracle.job());
  std::vector<std::byte> output(layout.bytes(17));
  for (int y = 0; y < 17; ++y) {
    std::copy_n(scene.input()->row(y), scene.input()->row_bytes(), &output[y * layout.line_bytes]);
  }
  EXPECT_EQ(oracle.first_wrong_value(0, output), std::nullopt);
  output[16 * layout.line_bytes] = std::byte{1};
  output[5 * layout.line_bytes + 4] = std::byte{9};
  EXPECT_THAT(oracle.first_wrong_value(0, output),
              Optional(HasSubstr("pixel (1, 5), channel G: expected 0, got 9")));
}

TEST(Oracle, OnlyAFloatSumHasATolerance) {
  for (const Format& format : kFormats) {
    const Scene scene(format, {20, 20}, 1);
    const Oracle oracle = oracle_for(scene, "abs-diff");
    const auto accepts_scaled = [&](double Answer::*figure, double factor) {
      Answer answer = oracle.answer(0);
      answer.*figure *= factor;
      return oracle.accepts(0, answer);
    };
    EXPECT_EQ(accepts_scaled(&Answer::sum, 1 + 1e-12), format.floats) << format.name;
    EXPECT_FALSE(accepts_scaled(&Answer::sum, 1 + 1e-6)) << format.name;
    EXPECT_FALSE(accepts_scaled(&Answer::max, 1 + 1e-12)) << format.name;
    EXPECT_FALSE(accepts_scaled(&Answer::sum, kNan)) << format.name;
  }
}

TEST(Oracle, NoFrameAcceptsTheAnswerOfAnother) {
  for (const Format& format : kFormats) {
    const Scene scene(format, {9, 7}, 3);
    for (const Workload& workload : all_workloads()) {
      const Oracle oracle = oracle_for(scene, workload.name);
      EXPECT_TRUE(oracle.distinct());
      for (int a = 0; a < oracle.frames(); ++a) {
        for (int b = 0; b < oracle.frames(); ++b) {
          EXPECT_EQ(oracle.accepts(a, oracle.answer(b)), a == b) << format.name << workload.name;
        }
      }
    }
  }
}

TEST(Oracle, SaysWhenTheSizeAllowsTooFewAnswers) {
  const Scene scene(format_named("r8"), {1, 1}, 1);
  EXPECT_FALSE(oracle_for(scene, "changed-region").distinct());
}

TEST(Cycle, IsAboveAndCoprimeToEveryDepth) {
  for (int depth = 1; depth <= 16; ++depth) {
    EXPECT_GT(cycle_length(depth), depth);
    EXPECT_EQ(std::gcd(cycle_length(depth), depth), 1);
  }
}

TEST(Scene, FollowsTheSeed) {
  const auto bytes = [](std::uint32_t seed) {
    return Scene(format_named("rgba8"), {5, 40}, seed).reference().bytes;
  };
  EXPECT_EQ(bytes(1), bytes(1));
  EXPECT_NE(bytes(1), bytes(2));
}

// A pixel that equals the reference's in one frame and not in another cannot be lost unseen.
TEST(Scene, EveryPixelChangesWithinACycle) {
  for (const Format& format : kFormats) {
    for (const bool drawn : {false, true}) {
      const Scene scene(format, {21, 18}, 1, drawn);
      const std::size_t bytes = format.pixel_bytes();
      std::vector<bool> same(21 * 18);
      std::vector<bool> other(21 * 18);
      for (int number = 0; number < cycle_length(1); ++number) {
        const Image frame = scene.frame(scene.variation(number));
        for (std::size_t pixel = 0; pixel < same.size(); ++pixel) {
          const bool equal = std::memcmp(&frame.bytes[pixel * bytes],
                                         &scene.reference().bytes[pixel * bytes], bytes) == 0;
          (equal ? same : other)[pixel] = true;
        }
      }
      EXPECT_THAT(same, testing::Each(true)) << format.name << drawn;
      EXPECT_THAT(other, testing::Each(true)) << format.name << drawn;
    }
  }
}

TEST(Scene, ItsTestFramesDifferInEveryByte) {
  for (const Format& format : kFormats) {
    const Scene scene(format, {67, 35}, 1, true);
    const auto [first, second] = scene.test_frames();
    EXPECT_TRUE(std::ranges::equal(scene.frame(first).bytes, scene.frame(second).bytes,
                                   std::not_equal_to()))
        << format.name;
  }
}

TEST(Oracle, NoThresholdGivesAllFramesOneAnswer) {
  const Scene scene(format_named("rgba8"), {20, 20}, 1);
  EXPECT_TRUE(oracle_for(scene, "changed-region", 255).distinct());
}

TEST(Oracle, SolvesOnlyTheFramesThatItIsNotGiven) {
  const Scene scene(format_named("rgba8"), {20, 20}, 1);
  const Oracle first = oracle_for(scene, "abs-diff");
  int solved = 0;
  const Oracle longer(scene, first.job(), 7,
                      {.known = first.solved(), .progress = [&] { ++solved; }});
  EXPECT_EQ(solved, 2);
  EXPECT_EQ(longer.answer(6), Oracle(scene, first.job(), 7).answer(6));
  EXPECT_EQ(longer.first_wrong_value(1, first.expected_output(1)), std::nullopt);
  EXPECT_NE(longer.first_wrong_value(1, first.expected_output(2)), std::nullopt);
}

TEST(Difference, FollowsTheRuleForNanAndInfinity) {
  EXPECT_EQ(channel_difference(-1.5F, 2), 3.5F);
  EXPECT_EQ(channel_difference(-0.0F, 0), 0);
  EXPECT_EQ(channel_difference(kNan, -kNan), 0);
  EXPECT_EQ(channel_difference(kInfinity, kInfinity), 0);
  EXPECT_EQ(channel_difference(kNan, 1), kInfinity);
  EXPECT_EQ(channel_difference(kInfinity, kNan), kInfinity);
  EXPECT_EQ(channel_difference(kInfinity, -kInfinity), kInfinity);
  EXPECT_EQ(channel_difference(3e38F, -3e38F), kInfinity);
}

Pixels four_pixels(std::vector<float> values) { return {{2, 2}, 3, std::move(values)}; }

std::optional<Damage> damage_of(std::vector<float> arrived) {
  const std::array earlier = {four_pixels(std::vector<float>(12, 5))};
  return find_damage(four_pixels({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}),
                     four_pixels(std::move(arrived)), earlier);
}

TEST(Damage, IsToldByItsPattern) {
  const auto kind = [](std::vector<float> arrived) {
    return damage_of(std::move(arrived)).value_or(Damage{.kind = "none"}).kind;
  };
  EXPECT_EQ(kind({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}), "none");
  EXPECT_THAT(kind(std::vector<float>(12, 0)), HasSubstr("zeros"));
  EXPECT_THAT(kind(std::vector<float>(12, 5)), HasSubstr("stale"));
  EXPECT_THAT(kind({3, 2, 1, 6, 5, 4, 9, 8, 7, 12, 11, 10}), HasSubstr("BGR"));
  EXPECT_THAT(kind({7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6}), HasSubstr("flipped"));
  EXPECT_THAT(kind({1, 2, 3, 7, 8, 9, 4, 5, 6, 10, 11, 12}), HasSubstr("tiled"));
  EXPECT_THAT(kind({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0}), HasSubstr("no known pattern"));
}

TEST(Damage, NamesTheFirstBadPixel) {
  EXPECT_EQ(damage_of({1, 2, 3, 4, 5, 6, 7, 0, 9, 0, 0, 0}).value_or(Damage{}).first_bad_pixel,
            "first bad pixel (0, 1): sent [7 8 9], arrived [7 0 9]");
}

}  // namespace
}  // namespace glclbench
