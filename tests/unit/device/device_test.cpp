// Float values that no image file can hold, on the first GL device and the first CL device.
#include <gtest/gtest.h>

#include <cstring>
#include <limits>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/worker/measure.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/half.hpp"

namespace glclbench {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kLeastHalf = 0x1p-24F;
constexpr Size kSize{19, 17};

using Pixel = std::array<float, 4>;

// Zeros, but for the last pixel, which has a partial tile to itself.
Image ending_with(const Format& format, const Pixel& pixel) {
  Image image(format, kSize);
  std::array<std::uint16_t, 4> halves{};
  std::transform(pixel.begin(), pixel.end(), halves.begin(), float_to_half);
  const void* stored = format.channel_bytes == 2 ? static_cast<const void*>(&halves) : &pixel;
  std::memcpy(&image.bytes[image.bytes.size() - format.pixel_bytes()], stored,
              format.pixel_bytes());
  return image;
}

class Floats : public testing::TestWithParam<const char*> {
 protected:
  // measure() also holds every output value to the CPU reference, and throws if one differs.
  static void expect_answers(const char* format, const Pixel& input, const Pixel& reference,
                             double sum, double max, bool changed) {
    const UserImages images{ending_with(format_named(format), input),
                            ending_with(format_named(format), reference)};
    const std::vector<ClDevice> devices = list_cl_devices().devices;
    ASSERT_FALSE(devices.empty());
    Heartbeat heartbeat([](const std::string& /*stage*/) {});
    WorkerState worker({{context_kinds().front()}, {devices.front()}}, heartbeat, &images);
    const auto answer_of = [&](const char* workload) {
      AnswerRecord answer;
      measure(worker, {{GetParam(), workload, format, kSize.width, kSize.height}},
              {.least = 2, .cap_s = 0, .exact = true}, [&](const Repetition& repetition) {
                answer = repetition.answer.value_or(AnswerRecord{});
              });
      return std::tuple(answer.sum, answer.max, answer.changed, answer.box);
    };
    const auto none = std::nullopt;
    const std::uint64_t count = changed ? 1 : 0;
    const auto box = changed ? std::optional(BoxRecord{18, 16, 18, 16}) : none;
    using Figures = decltype(answer_of(""));
    EXPECT_EQ(answer_of("abs-diff"), Figures(sum, max, count, none));
    EXPECT_EQ(answer_of("tile-sad"), Figures(sum, sum, count, none));
    EXPECT_EQ(answer_of("changed-region"), Figures(none, none, count, box));
  }
};

TEST_P(Floats, NegativesAreNotClamped) {
  expect_answers("rgba16f", {-1.5F, -2, 3, -0.0F}, {-0.25F, 2, -4, 0}, 12.25, 7, true);
}

TEST_P(Floats, DenormalHalvesAreNotFlushed) {
  expect_answers("rgba16f", {kLeastHalf, -3 * kLeastHalf, 1023 * kLeastHalf, 0},
                 {0, 2 * kLeastHalf, 1024 * kLeastHalf, 0}, 7 * kLeastHalf, 5 * kLeastHalf, true);
}

TEST_P(Floats, TheLargestHalvesDoNotOverflow) {
  expect_answers("rgba16f", {65504, -65504, 65504, 65504}, {-65504, 65504, -65504, -65504},
                 4 * 131008, 131008, true);
}

TEST_P(Floats, TwoNansOrEqualInfinitiesDoNotDiffer) {
  for (const char* format : {"rgba16f", "rgba32f"}) {
    expect_answers(format, {kNan, kInfinity, -kInfinity, 0}, {kNan, kInfinity, -kInfinity, 0}, 0, 0,
                   false);
  }
}

TEST_P(Floats, AnyOtherDifferenceThatIsNotFiniteIsAChangeOutsideSumAndMax) {
  for (const char* format : {"rgba16f", "rgba32f"}) {
    expect_answers(format, {kNan, 0, 0, 0}, {1, 0, 0, 0}, 0, 0, true);
    expect_answers(format, {kInfinity, 1, kInfinity, 3}, {-kInfinity, kNan, 0, 1}, 2, 2, true);
  }
}

INSTANTIATE_TEST_SUITE_P(Routes, Floats, testing::Values("gl-compute", "pbo-write"));

}  // namespace
}  // namespace glclbench
