// Frames that the loop hands over together, on every route that the first devices have.
// tests/cli/test_routes.py runs these on a pretend GPU too, and counts the acquires.
#include <gtest/gtest.h>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/worker/frame_loop.hpp"
#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

TEST(Batches, GiveEveryFrameItsOwnAnswerAndOutput) {
  const ClDevice device = list_cl_devices().devices.at(0);
  Heartbeat heartbeat([](const std::string& /*stage*/) {});
  WorkerState worker({{context_kinds().front()}, {device}}, heartbeat, nullptr);
  int routes = 0;
  for (const StrategyInfo& info : all_strategies()) {
    for (const int depth : {3, 5}) {
      const Task task{{.width = 19, .height = 17, .depth = depth, .direction = "round-trip"}};
      std::optional<FrameLoop> loop;
      try {
        loop.emplace(worker, info, worker.prepare(task), Pace{depth, true, 3});
      } catch (const Unsupported&) {
        continue;
      } catch (const cl::Error&) {
        continue;
      }
      loop->poison();
      EXPECT_NO_THROW({
        for (int frame = 0; frame < 10; ++frame) loop->pipelined_frame(depth);
        loop->drain();
        loop->check_outputs();
      }) << info.name;
      routes += depth == 3 ? 1 : 0;
    }
  }
  EXPECT_GE(routes, 4);
}

}  // namespace
}  // namespace glclbench
