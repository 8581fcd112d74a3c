// The application does nothing else, and waits for each answer. The figure is the median frame.
#include <array>

#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/sampler.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

double latency_us(FrameLoop& loop) { return latency_frame(loop).total_us; }

double quick_latency_us(const Trial& trial) {
  std::array<double, 3> times_us{};
  for (double& time_us : times_us) time_us = latency_us(trial.loop);
  return median(times_us);
}

void time_latency(const Trial& trial, Repetition& result) {
  std::vector<double> answers_us;
  const Subject subject{.sample_us =
                            [&] {
                              const FrameTime time = latency_frame(trial.loop);
                              answers_us.push_back(time.answer_us);
                              return time.total_us;
                            },
                        .name = trial.name};
  const double typical_us = warm_up(subject, trial.sampling);
  answers_us.clear();
  trial.worker.heartbeat().enter("timed frames");
  const double cpu_before_us = trial.loop.cpu_us();
  result.samples_us = take_samples(subject, trial.sampling, typical_us);
  result.cpu_us = (trial.loop.cpu_us() - cpu_before_us) / std::ssize(result.samples_us);
  result.figure_us = median(result.samples_us);
  result.doubt_us = median_precision(result.samples_us) * result.figure_us;
  result.answer_us = median(answers_us);
}

}  // namespace

FrameTime latency_frame(FrameLoop& loop) {
  using Clock = std::chrono::steady_clock;
  loop.render();
  glFinish();

  const Clock::time_point begun = Clock::now();
  loop.start();
  loop.await_answer();
  const Clock::time_point answered = Clock::now();
  loop.reclaim();
  loop.issue_closing_dispatch();
  glFinish();
  const Clock::time_point stop = Clock::now();

  loop.read_returned();
  loop.drain();
  return {in_microseconds(stop - begun), in_microseconds(answered - begun)};
}

CaseClock latency_clock() { return {latency_us, quick_latency_us, time_latency}; }

}  // namespace glclbench
