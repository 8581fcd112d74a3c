// The shaders and routes that only a GPU gets, run on whatever the first EGL device is.
#include <gtest/gtest.h>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/measure.hpp"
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
    GlDevice as_gpu = worker_.gl().device();
    as_gpu.software = false;
    worker_.shaders() = Shaders(as_gpu);
  }

  // measure() holds every answer and output value to the CPU reference, and throws if one differs.
  Repetition measured(const Task& task) {
    Repetition result;
    measure(worker_, task, {.least = 5, .cap_s = 0, .exact = true},
            [&](const Repetition& repetition) { result = repetition; });
    return result;
  }

  WorkerState& worker() { return worker_; }

 private:
  Heartbeat heartbeat_{[](const std::string& /*stage*/) {}};
  WorkerState worker_{{{context_kinds().front()}, {first_cl_device_as_gpu()}}, heartbeat_, nullptr};
};

TEST_P(GpuShapes, MatchTheReferenceAtOddSizes) {
  for (const char* format : {"rgba8", "r8", "rgba16"}) {
    for (const Size size : {Size{1, 1}, Size{3, 5}, Size{133, 67}}) {
      EXPECT_EQ(
          measured({{GetParam(), "abs-diff", format, size.width, size.height}}).samples_us.size(),
          5U)
          << format << " " << size.width << "x" << size.height;
    }
  }
}

TEST_P(GpuShapes, HaveTheSameStagesWithFramesInFlight) {
  const auto stages = [&](int depth) {
    std::vector<std::string> names;
    const Task task{
        {GetParam(), "abs-diff", "rgba8", 133, 67, depth > 1 ? "throughput" : "latency", depth}};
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
      FrameLoop loop(worker(), strategy_named("striped"),
                     worker().prepare({{"striped", "abs-diff", format, size.width, size.height}}));
      loop.strategy().tune([&] { return loop.notes()["tuned"] == "shader" ? 1.0 : 2.0; });
      ASSERT_EQ(loop.notes()["tuned"], "shader");
      loop.poison();
      latency_frame(loop);
      EXPECT_NO_THROW(loop.check_outputs()) << format << " " << size.width << "x" << size.height;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Routes, GpuShapes,
                         testing::Values("gl-compute", "striped", "mapped-pbo", "pbo-write"));

}  // namespace
}  // namespace glclbench
