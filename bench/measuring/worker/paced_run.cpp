#include "bench/measuring/worker/paced_run.hpp"

#include <thread>

#include "platform/machine.hpp"
#include "strategies/support/trace.hpp"

namespace glclbench {

void PacedRun::keep_pace(const PacedSteps& steps, double period_us, int depth) {
  using Clock = std::chrono::steady_clock;
  int issued = 0, taken = 0;
  const auto take_announced = [&] {
    for (; taken < announced_; ++taken) {
      steps.await(taken);
      steps.take_back(taken, taken + 1 == issued);
    }
  };
  const auto idle_until = [&](Clock::time_point tick) {
    for (take_announced(); Clock::now() < tick; take_announced()) {
      if (!polls_ && Clock::now() < tick - Alarm::kLateness) {
        alarm_.sleep_until(tick - Alarm::kLateness);
        continue;
      }
      const auto before = thread_cpu_time();
      while (taken == announced_ && Clock::now() < tick) std::this_thread::yield();
      spun_us += in_microseconds(thread_cpu_time() - before);
    }
  };

  const Clock::time_point first = Clock::now();
  for (PacedFrame& frame : frames) {
    frame.tick = first + std::chrono::duration_cast<Clock::duration>(
                             std::chrono::duration<double, std::micro>(issued * period_us));
    idle_until(frame.tick);
    if (issued - taken == depth) {
      frame.held_us += microseconds_of([&] { steps.await(taken); });
      steps.take_back(taken++, false);
    }
    steps.issue(issued++);
  }
  for (; taken < issued; ++taken) {
    steps.await(taken);
    steps.take_back(taken, taken + 1 == issued);
  }
}

void PacedRun::announce() {
  ++announced_;
  alarm_.ring();
}

}  // namespace glclbench
