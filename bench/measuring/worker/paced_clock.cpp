// The application starts a frame at each tick, as with vsync. The figure is the median time from a
// tick to its frame's answer, and the route's cost is what that exceeds the rendering alone.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "bench/measuring/worker/bare_loop.hpp"
#include "bench/measuring/worker/clock.hpp"
#include "bench/measuring/worker/paced_run.hpp"
#include "bench/results/records/statistics.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

using Clock = std::chrono::steady_clock;
// The other threads' jobs hold a run too, since they may outlive one that fails.
using Run = std::shared_ptr<PacedRun>;

Run routed_run(const Trial& trial, int count, double period_us) {
  FrameLoop& loop = trial.loop;
  Run run = std::make_shared<PacedRun>(count);
  std::vector<std::future<void>> returns;
  const auto issue = [&](int n) {
    run->frames[n].busy_us += microseconds_of([&] {
      loop.issue_watched([run, n](Clock::time_point answered) {
        run->frames[n].answered = run->frames[n].done = answered;
        run->announce();
      });
    });
  };
  // A GPU stays with whoever used it last. A dispatch brings it back to GL while it idles, and
  // spares the next frame that switch.
  const auto take_back = [&](int n, bool newest) {
    PacedFrame& frame = run->frames[n];
    frame.busy_us += microseconds_of([&] {
      loop.reclaim();
      if (!trial.task.round_trip() && !(newest && loop.uses_opencl())) return;
      loop.issue_closing_dispatch();
      trial.task.round_trip() ? frame.fence.place() : glFlush();
    });
    trial.worker.heartbeat().beat();
    if (!trial.task.round_trip()) return;
    returns.push_back(loop.watch([run, n] {
      run->frames[n].fence.wait();
      run->frames[n].done = Clock::now();
    }));
    loop.read_returned();
    glFlush();
  };
  run->keep_pace({issue, [&](int /*n*/) { loop.await_answer(); }, take_back}, period_us,
                 loop.depth());
  for (std::future<void>& stamped : returns) stamped.get();
  loop.drain();
  glFinish();
  return run;
}

// The answer is that the rendering is complete.
Run bare_run(const Trial& trial, int count, double period_us) {
  BareLoop bare(trial.worker, trial.loop.oracle(), trial.loop.depth());
  Run run = std::make_shared<PacedRun>(count);
  std::vector<std::future<void>> stamped;
  const auto issue = [&](int n) {
    run->frames[n].busy_us += microseconds_of([&] {
      bare.render();
      run->frames[n].fence.place();
    });
    stamped.push_back(trial.loop.watch([run, n] {
      run->frames[n].fence.wait();
      run->frames[n].done = Clock::now();
      run->announce();
    }));
  };
  run->keep_pace({issue, [&](int n) { stamped[n].get(); },
                  [&](int /*n*/, bool /*newest*/) { trial.worker.heartbeat().beat(); }},
                 period_us, trial.loop.depth());
  return run;
}

double delay_us(const PacedFrame& frame) { return in_microseconds(frame.done - frame.tick); }

std::vector<double> each_after(int warm_up, const Run& run, const auto& figure) {
  std::vector<double> figures;
  for (const PacedFrame& frame : std::span(run->frames).subspan(warm_up)) {
    figures.push_back(std::invoke(figure, frame));
  }
  return figures;
}

double first_answer_us(FrameLoop& loop) {
  std::vector<double> times_us;
  for (int slot = 0; slot < loop.depth(); ++slot) {
    times_us.push_back(microseconds_of([&] {
      loop.issue_watched([](Clock::time_point /*answered*/) {});
      loop.await_answer();
    }));
    loop.reclaim();
    loop.read_returned();
  }
  loop.drain();
  return times_us.front();
}

// Each frame starts on an idle GPU, as at a tick, but without the wait for one.
double quick_delay_us(const Trial& trial) {
  std::array<double, 3> times_us{};
  for (double& time_us : times_us) time_us = delay_us(routed_run(trial, 1, 0)->frames.front());
  return median(times_us);
}

// Otherwise each answer is later than the one before, and a figure only tells the run's length.
void require_rate(const Trial& trial, double fps) {
  const int depth = trial.loop.depth(), count = std::max(12, 4 * depth);
  const Run run = routed_run(trial, depth + count, 0);
  const double most_fps =
      1e6 * count / in_microseconds(run->frames.back().done - run->frames[depth - 1].done);
  if (most_fps >= fps) return;
  throw Unsupported(fmt::format("the machine cannot keep {} frames a second on this route, but "
                                "only {:.3g}; lower --fps, --render-time or --size",
                                fps, most_fps),
                    Cause::kTooSlow);
}

void time_paced(const Trial& trial, Repetition& result) {
  const Sampling& sampling = trial.sampling;
  const double fps = trial.task.fps.value_or(1), period_us = 1e6 / fps;
  const auto frames_in = [&](double seconds, int least) {
    return static_cast<int>(std::clamp<double>(std::round(seconds * fps), least, 1e6));
  };
  const int warm_up = frames_in(sampling.least_warm_up_s, 2);
  const int count = sampling.exact ? sampling.least
                                   : frames_in(std::max(5 * sampling.cap_s, sampling.least_time_s),
                                               sampling.least);
  if (quick_delay_us(trial) > period_us) require_rate(trial, fps);

  trial.worker.heartbeat().enter("timed frames");
  const double cpu_before_us = trial.loop.cpu_us();
  const Run run = routed_run(trial, warm_up + count, period_us);
  result.cpu_us =
      std::max(0.0, trial.loop.cpu_us() - cpu_before_us - run->spun_us) / (warm_up + count);
  const std::vector<double> delays_us = each_after(warm_up, run, delay_us);
  const auto late = std::ranges::count_if(delays_us, [&](double us) { return us > period_us; });
  if (delays_us.back() > period_us || 2 * late > count) require_rate(trial, fps);

  // Straight after, while the GPU is as warm.
  const Run bare = bare_run(trial, 1 + (count + 1) / 2, period_us);
  const std::vector<double> answers_us = each_after(warm_up, run, [](const PacedFrame& frame) {
    return in_microseconds(frame.answered - frame.tick);
  });
  result.samples_us = delays_us;
  result.figure_us = median(delays_us);
  result.doubt_us = median_precision(delays_us) * result.figure_us;
  result.answer_us = median(answers_us);
  result.answer_p95_us = quantile(answers_us, 0.95);
  result.render_us = median(each_after(1, bare, delay_us));
  result.cost_us = result.figure_us - *result.render_us;
  result.held_us = std::max(0.0, median(each_after(warm_up, run, &PacedFrame::busy_us)) -
                                     median(each_after(1, bare, &PacedFrame::busy_us)));
  result.late_share = static_cast<double>(late) / count;
  result.worst_us = std::ranges::max(delays_us);
}

}  // namespace

CaseClock paced_clock() { return {first_answer_us, quick_delay_us, time_paced}; }

}  // namespace glclbench
