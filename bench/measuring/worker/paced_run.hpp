// A rendering thread that starts a frame at each tick, and takes answers back while it idles.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <vector>

#include "gpu/gl_objects.hpp"
#include "platform/alarm.hpp"

namespace glclbench {

struct PacedFrame {
  // `done` is when the answer was on the host or, in a round trip, when GL could read it.
  std::chrono::steady_clock::time_point tick, answered, done;
  double rendering_us = 0, held_us = 0;  // of the rendering thread: in its own calls, and the rest
  GlFence fence;

  [[nodiscard]] double delay_us() const {
    return std::chrono::duration<double, std::micro>(done - tick).count();
  }
  [[nodiscard]] double after_rendering_calls_us() const { return delay_us() - rendering_us; }
};

// What that thread does for a frame, given by its number.
struct PacedSteps {
  std::function<void(int)> issue;  // another thread then announces the answer
  std::function<void(int)> await;  // returns at once if it has been announced
  std::function<void(int, bool newest)> take_back;
};

class PacedRun {
 public:
  PacedRun(int count, bool polls) : frames(count), polls_(polls) {}

  // A frame that cannot start at its tick starts as soon as it can, and is timed from the tick.
  void keep_pace(const PacedSteps& steps, double period_us, int depth);

  // For the other thread, once for each frame and in their order.
  void announce();

  std::vector<PacedFrame> frames;
  double spun_us = 0;  // the CPU time that went into polling

 private:
  bool polls_;  // throughout, and not only just before a tick
  std::atomic<int> announced_ = 0;
  Alarm alarm_;
};

}  // namespace glclbench
