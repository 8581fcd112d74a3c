// The shaders and routes that only a GPU gets, run on whatever the first EGL device is.
#include <gtest/gtest.h>

#include "bench/measuring/worker/measure.hpp"
#include "bench/measuring/worker/trial.hpp"
#include "gpu/cl_devices.hpp"

namespace glclbench {
namespace {

class GpuShapes : public testing::TestWithParam<const char*> {
 protected:
  static ClDevice first_cl_device_as_gpu() {
    ClDevice device = list_cl_devices().devices.at(0);
    device.software = false;
    return device;
  }

  GpuShapes() {
    GlDevice as_gpu = lab_.gl().device();
    as_gpu.software = false;
    lab_.shaders() = Shaders(as_gpu);
  }

  // measure() holds every answer and output value to the CPU reference, and throws if one differs.
  Repetition measured(const Task& task) {
    Repetition result;
    measure(lab_, task, {.least = 5, .cap_s = 0, .exact = true},
            [&](const Repetition& repetition) { result = repetition; });
    return result;
  }

  Lab& lab() { return lab_; }

 private:
  Pulse pulse_{[](const std::string& /*stage*/) {}};
  Lab lab_{{{"egl"}, {first_cl_device_as_gpu()}}, pulse_, nullptr};
};

TEST_P(GpuShapes, MatchTheReferenceAtOddSizes) {
  for (const char* format : {"rgba8", "r8", "rgba16"}) {
    for (const Size size : {Size{1, 1}, Size{3, 5}, Size{133, 67}}) {
      EXPECT_EQ(measured({GetParam(), "abs-diff", format, size}).samples_us.size(), 5U)
          << format << " " << size.width << "x" << size.height;
    }
  }
}

TEST_P(GpuShapes, HaveTheSameStagesWithFramesInFlight) {
  const auto stages = [&](int depth) {
    std::vector<std::string> names;
    const Task task{GetParam(), "abs-diff", "rgba8", {133, 67}, depth > 1, depth};
    for (const auto& [name, time_us] : measured(task).stages_us) names.push_back(name);
    return names;
  };
  std::vector<std::string> expected = {"gl_readback", "upload", "kernel", "result_read", "waiting"};
  if (GetParam() == std::string("gl-compute")) expected = {"kernel", "waiting"};
  EXPECT_EQ(stages(1), expected);
  EXPECT_EQ(stages(3), expected);
}

// Tuning would drop the shader where it is slow, so the times that it sees are made up.
TEST_F(GpuShapes, StripsByShaderMatchTheReference) {
  for (const char* format : {"rgba8", "r8", "rgba16"}) {
    for (const Size size : {Size{1, 1}, Size{3, 5}, Size{133, 67}}) {
      Trial trial(lab(), strategy_named("striped"),
                  lab().prepare({"striped", "abs-diff", format, size}));
      trial.strategy().tune([&] { return trial.strategy().tuned() == "shader" ? 1.0 : 2.0; });
      ASSERT_EQ(trial.strategy().tuned(), "shader");
      trial.poison();
      trial.latency_frame();
      EXPECT_NO_THROW(trial.check_outputs()) << format << " " << size.width << "x" << size.height;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Routes, GpuShapes,
                         testing::Values("gl-compute", "striped", "mapped-pbo", "pbo-write"));

}  // namespace
}  // namespace glclbench
