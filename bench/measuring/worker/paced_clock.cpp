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
#include "bench/measuring/worker/paced_turns.hpp"
#include "bench/results/records/statistics.hpp"
#include "gpu/errors.hpp"
#include "platform/machine.hpp"

namespace glclbench {
namespace {

constexpr double kTurnS = 0.08;

using Clock = std::chrono::steady_clock;
// The other threads' jobs hold a run too, since they may outlive one that fails.
using Run = std::shared_ptr<PacedRun>;

// A core that has slept takes longer over the drivers' calls. Polling needs a core for each of
// three threads, and one to spare; a software driver needs them all.
bool polls(const Trial& trial) { return !trial.worker.gl().device().software && usable_cpus() > 3; }

Run routed_run(const Trial& trial, int count, double period_us) {
  FrameLoop& loop = trial.loop;
  Run run = std::make_shared<PacedRun>(count, polls(trial));
  std::vector<std::future<void>> returns;
  const bool comes_back = trial.task.round_trip() && loop.uses_opencl();
  const auto issue = [&](int n) {
    run->frames[n].rendering_us = microseconds_of([&] { loop.render_paced(); });
    run->frames[n].held_us += microseconds_of([&] {
      loop.start_watched([run, n](Clock::time_point answered) {
        run->frames[n].answered = run->frames[n].done = answered;
        run->announce();
      });
    });
  };
  // A GPU stays with whoever used it last. A dispatch brings it back to GL while it idles, and
  // spares the next frame that switch.
  const auto take_back = [&](int n, bool newest) {
    PacedFrame& frame = run->frames[n];
    frame.held_us += microseconds_of([&] {
      loop.reclaim();
      if (!comes_back && !(newest && loop.uses_opencl())) return;
      loop.issue_closing_dispatch();
      comes_back ? frame.fence.place() : glFlush();
    });
    trial.worker.heartbeat().beat();
    if (comes_back) {
      returns.push_back(loop.watch([run, n] {
        run->frames[n].fence.wait();
        run->frames[n].done = Clock::now();
      }));
    }
    if (!trial.task.round_trip()) return;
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
Run bare_run(const Trial& trial, BareLoop& bare, int count, double period_us) {
  Run run = std::make_shared<PacedRun>(count, polls(trial));
  std::vector<std::future<void>> stamped;
  const auto issue = [&](int n) {
    run->frames[n].rendering_us = microseconds_of([&] {
      bare.render();
      glFlush();
    });
    run->frames[n].fence.place();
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

double first_answer_us(FrameLoop& loop) {
  std::vector<double> times_us;
  for (int slot = 0; slot < loop.depth(); ++slot) {
    times_us.push_back(microseconds_of([&] {
      loop.render_paced();
      loop.start_watched([](Clock::time_point /*answered*/) {});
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
  trial.loop.set_polling(polls(trial));
  for (double& time_us : times_us) {
    time_us = routed_run(trial, 1, 0)->frames.front().after_rendering_calls_us();
  }
  trial.loop.set_polling(false);
  return median(times_us);
}

// Otherwise each answer is later than the one before, and a figure only tells the run's length.
void require_rate(const Trial& trial, double fps) {
  const int depth = trial.loop.depth(), count = std::max(12, 4 * depth);
  // The ring is full at both ends of the interval.
  const Run run = routed_run(trial, count + 2 * depth, 0);
  const auto taken = run->frames[count + depth - 1].done - run->frames[depth - 1].done;
  const double most_fps = 1e6 * count / in_microseconds(taken);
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
  BareLoop bare(trial.worker, trial.loop.oracle(), trial.loop.depth());
  PacedTurns turns;
  double cpu_us = 0;
  int issued = 0;
  bool ended_late = false;
  trial.loop.set_polling(polls(trial));
  // A turn's first frame follows no idle time, and does not count.
  for (int left = count, lead = warm_up; left > 0; lead = 1) {
    const int frames = std::min(left, frames_in(kTurnS, 5));
    cpu_us -= trial.loop.cpu_us();
    const Run with = routed_run(trial, lead + frames, period_us);
    cpu_us += trial.loop.cpu_us() - with->spun_us;
    const Run without = bare_run(trial, bare, 1 + std::min((frames + 1) / 2, 8), period_us);
    turns.add(std::span(with->frames).subspan(lead), std::span(without->frames).subspan(1));
    ended_late |= with->frames.back().delay_us() > period_us;
    issued += lead + frames;
    left -= frames;
  }
  trial.loop.set_polling(false);
  turns.fill(result, period_us);
  if (ended_late || result.late_share > 0.5) require_rate(trial, fps);
  result.cpu_us = std::max(0.0, cpu_us) / issued;
}

}  // namespace

CaseClock paced_clock() { return {first_answer_us, quick_delay_us, time_paced}; }

}  // namespace glclbench
