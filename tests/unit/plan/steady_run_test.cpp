// Steady runs on a made-up clock.
#include "bench/measuring/worker/steady_run.hpp"

#include <gtest/gtest.h>

namespace glclbench {
namespace {

// `frame_us` gives each frame's time, by its number.
SteadyRun run_of(const RunRule& rule, const std::function<int(int)>& frame_us) {
  std::chrono::steady_clock::time_point now;
  int frame = 0;
  const auto turn = [&] {
    for (int i = 0; i < rule.depth; ++i) now += std::chrono::microseconds(frame_us(frame++));
  };
  return steady_run(
      turn, rule, [] {}, [&] { return now; });
}

RunRule usual_rule(int depth, double load_us = 0) {
  return {
      .depth = depth, .load_us = load_us, .least_s = 0.075, .precision = 0.02, .patience_s = 0.15};
}

TEST(SteadyRun, CountsAPeriodicStallWhereverItFalls) {
  for (const int depth : {1, 2, 3, 16}) {
    for (int phase = 0; phase < 11; ++phase) {
      const SteadyRun run =
          run_of(usual_rule(depth), [&](int frame) { return frame % 11 == phase ? 110'100 : 100; });
      EXPECT_NEAR(run.frame_us, 10'100, 505) << depth << " " << phase;
      EXPECT_NEAR(run.frame_us, 10'100, run.doubt_us + 1e-6);
    }
  }
}

TEST(SteadyRun, FindsASmallCostInBurstyAnswers) {
  for (int phase = 0; phase < 9; ++phase) {
    const SteadyRun run =
        run_of(usual_rule(3, 4000), [&](int frame) { return frame % 9 == phase ? 5050 : 4200; });
    EXPECT_NEAR(run.frame_us, 4200 + 850.0 / 9, 15) << phase;
  }
}

TEST(SteadyRun, LeavesOutTheFillingOfTheRing) {
  const SteadyRun run = run_of(usual_rule(3), [](int frame) { return frame < 3 ? 1 : 5000; });
  EXPECT_DOUBLE_EQ(run.frame_us, 5000);
  EXPECT_LE(run.turns_us.size(), 8U) << "an even run ends after its least time";
}

TEST(SteadyRun, EndsThoughItNeverSettles) {
  const SteadyRun run = run_of(usual_rule(1), [](int frame) { return 100 + frame * 10; });
  EXPECT_GT(run.doubt_us, 0.05 * run.frame_us);
  EXPECT_LT(run.frame_us * run.turns_us.size(), 3e6);
}

}  // namespace
}  // namespace glclbench
