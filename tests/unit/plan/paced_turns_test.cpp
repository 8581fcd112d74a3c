#include "bench/measuring/worker/paced_turns.hpp"

#include <gtest/gtest.h>

#include <array>

namespace glclbench {
namespace {

std::vector<PacedFrame> turn(int count, int calls_us, int after_us) {
  std::vector<PacedFrame> frames(count);
  for (PacedFrame& frame : frames) {
    frame.answered = frame.done = frame.tick + std::chrono::microseconds(calls_us + after_us);
    frame.rendering_us = calls_us;
    frame.held_us = 20;
  }
  return frames;
}

// Of a route that answers 200 us after 4 ms of rendering. Each pair has the time of the rendering's
// calls in a turn with the route, and in the next without.
Repetition figures(const std::vector<std::array<int, 2>>& calls_us) {
  PacedTurns turns;
  for (const auto& [with, without] : calls_us)
    turns.add(turn(5, with, 4200), turn(3, without, 4000));
  Repetition result;
  turns.fill(result, 4300);
  return result;
}

TEST(PacedTurns, AHostsSwingIsInTheTimeButNotInTheCost) {
  const Repetition result = figures({{220, 45}, {220, 45}, {45, 220}});
  EXPECT_EQ(result.figure_us, 4420);
  EXPECT_EQ(result.worst_us, 4420);
  EXPECT_EQ(result.late_share, 2.0 / 3);
  EXPECT_EQ(result.cost_us, 200);
  EXPECT_EQ(result.held_us, 20);
}

TEST(PacedTurns, ARouteThatSlowsTheRenderingsCallsPaysForIt) {
  const Repetition result = figures({{75, 45}, {250, 220}, {75, 45}});
  EXPECT_EQ(result.render_us, 4045);
  EXPECT_EQ(result.cost_us, 230);
  EXPECT_EQ(result.held_us, 50);
}

}  // namespace
}  // namespace glclbench
