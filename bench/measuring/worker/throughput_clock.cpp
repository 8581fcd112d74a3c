// The application renders as fast as it can. The figure is elapsed time over frames in a steady
// run, and the route's cost is what that exceeds the same figure without the route.
#include "bench/measuring/worker/bare_loop.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/steady_run.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

void turn_of(FrameLoop& loop) {
  for (int i = 0; i < loop.depth(); ++i) loop.pipelined_frame(loop.depth());
}

RunRule run_rule(const Trial& trial, double least_s, double precision) {
  const Sampling& sampling = trial.sampling;
  return {.depth = trial.loop.depth(),
          .load_us = trial.task.render_time_us.value_or(0),
          .warm_up_s = sampling.cap_s / 25,
          .least_s = least_s,
          .precision = precision,
          .patience_s = 3 * sampling.cap_s,
          .exact_turns = sampling.exact ? sampling.least : 0};
}

double first_flight_us(FrameLoop& loop) {
  loop.take_flight_times();
  turn_of(loop);
  loop.drain();
  return loop.take_flight_times().front();
}

// Two ways that a looser figure cannot tell apart are as good as each other.
double quick_throughput_us(const Trial& trial) {
  RunRule rule = run_rule(trial, trial.sampling.cap_s / 4, 0.05);
  rule.exact_turns = std::min(rule.exact_turns, 10);
  const double frame_us = steady_run([&] { turn_of(trial.loop); }, rule).frame_us;
  trial.loop.drain();
  return frame_us;
}

void time_throughput(const Trial& trial, Repetition& result) {
  const auto& [worker, loop, task, sampling, name] = trial;
  BareLoop bare(worker, loop.oracle(), loop.depth());
  RunRule rule = run_rule(trial, std::max(1.5 * sampling.cap_s, sampling.least_time_s), 0.02);
  rule.warm_up_s = std::max(sampling.cap_s / 4, sampling.least_warm_up_s);
  double cpu_before_us = 0;
  SteadyRun run = steady_run([&] { turn_of(trial.loop); }, rule,
                             [&] {
                               trial.worker.heartbeat().enter("timed frames");
                               trial.loop.take_flight_times();
                               cpu_before_us = trial.loop.cpu_us();
                             });
  result.cpu_us = (loop.cpu_us() - cpu_before_us) / std::ssize(run.turns_us) / loop.depth();
  const std::vector<double> answers_us = loop.take_flight_times();
  const double answer_us = median(answers_us);
  loop.drain();

  // Straight after, while the GPU is as warm.
  const SteadyRun without =
      steady_run([&] { bare.turn(); }, run_rule(trial, sampling.cap_s / 2, 0.02));
  glFinish();
  result.samples_us = std::move(run.turns_us);
  result.figure_us = run.frame_us;
  result.doubt_us = run.doubt_us;
  result.answer_us = answer_us;
  result.answer_p95_us = quantile(answers_us, 0.95);
  result.render_us = without.frame_us;
  result.cost_us = run.frame_us - without.frame_us;

  result.added_latency_us = 0;
  if (loop.depth() == 1) return;
  loop.take_flight_times();
  for (int i = 0; i < (run.frame_us < 3000 ? 5 : 3); ++i) loop.pipelined_frame(1);
  loop.drain();
  result.added_latency_us = std::max(0.0, answer_us - median(loop.take_flight_times()));
}

}  // namespace

CaseClock throughput_clock() { return {first_flight_us, quick_throughput_us, time_throughput}; }

}  // namespace glclbench
