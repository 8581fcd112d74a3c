// The shaders and routes that only a GPU gets, run on whatever the first EGL device is.
#include <gtest/gtest.h>

#include "bench/worker/measure.hpp"
#include "gpu/cl_devices.hpp"

namespace glclbench {
namespace {

class GpuShapes : public testing::TestWithParam<const char*> {};

// measure() holds every answer and output value to the CPU reference, and throws if one differs.
TEST_P(GpuShapes, MatchTheReferenceAtOddSizes) {
  const std::vector<ClDevice> devices = list_cl_devices().devices;
  ASSERT_FALSE(devices.empty());
  Pulse pulse([](const std::string& /*stage*/) {});
  Lab lab({{"egl"}, {devices.front()}}, pulse, nullptr);
  GlDevice as_gpu = lab.gl().device();
  as_gpu.software = false;
  lab.shaders() = Shaders(as_gpu);
  for (const char* format : {"rgba8", "r8", "rgba16"}) {
    for (const Size size : {Size{1, 1}, Size{3, 5}, Size{133, 67}}) {
      std::size_t samples = 0;
      measure(lab, {GetParam(), "abs-diff", format, size}, {.least = 5, .cap_s = 0, .exact = true},
              [&](const Repetition& repetition) { samples = repetition.samples_us.size(); });
      EXPECT_EQ(samples, 5U) << format << " " << size.width << "x" << size.height;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Routes, GpuShapes, testing::Values("gl-compute", "striped"));

}  // namespace
}  // namespace glclbench
