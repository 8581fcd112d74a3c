// A second opinion on throughput figures: 600 unbroken frames between two readings of a clock,
// with no sampling and no statistics. `scripts/ratios.py RUN --plain FILE` holds a run against it.
#include <map>

#include "bench/measuring/worker/bare_loop.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "bench/results/axes.hpp"

namespace glclbench {
namespace {

constexpr int kFrames = 600;

double plain_us(const std::function<void()>& turn, int depth, int frames) {
  for (int i = 0; i < 4; ++i) turn();
  const int turns = frames / depth;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < turns; ++i) turn();
  return in_microseconds(std::chrono::steady_clock::now() - start) / (turns * depth);
}

double routed_us(FrameLoop& loop, int frames) {
  const auto turn = [&] {
    for (int i = 0; i < loop.depth(); ++i) loop.pipelined_frame(loop.depth());
  };
  const double frame_us = plain_us(turn, loop.depth(), frames);
  loop.drain();
  return frame_us;
}

void time_plainly(const Trial& trial, Repetition& result) {
  result.figure_us = routed_us(trial.loop, kFrames);
  result.samples_us = {result.figure_us};
  result.answer_us = trial.loop.take_flight_times().back();
  // A process renders a job alike for every route.
  static std::map<Case, double> bare_us;
  const auto [without, is_new] = bare_us.try_emplace(job_of(trial.task));
  if (is_new) {
    BareLoop bare(trial.worker, trial.loop.oracle(), trial.loop.depth());
    without->second = plain_us([&] { bare.turn(); }, trial.loop.depth(), kFrames);
    glFinish();
  }
  result.render_us = without->second;
  result.cost_us = result.figure_us - without->second;
}

}  // namespace

CaseClock throughput_clock() {
  return {[](FrameLoop& loop) { return routed_us(loop, loop.depth()); },
          [](const Trial& trial) { return routed_us(trial.loop, 24); }, time_plainly};
}

}  // namespace glclbench
