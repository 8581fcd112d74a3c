// Keeps OpenCL's work on a slot behind GL's. The host waits for GL, unless the drivers have a fence
// for which the queue can wait, and that has proved faster.
#pragma once

#include <optional>
#include <vector>

#include "gpu/errors.hpp"
#include "gpu/queue_fence.hpp"
#include "strategies/strategy.hpp"

namespace glclbench {

class GlOrder {
 public:
  explicit GlOrder(const Rig& rig) : rig_(rig), slots_(rig.depth) {}

  [[nodiscard]] std::string_view rule() const {
    return chosen_ ? chosen_->name : rig_.may_finish() ? "finish" : "fence";
  }

  // A fence spares the host the wait for later frames, which glFinish would include.
  void end_gl_work(int slot) {
    // A traced acquire must not wait for GL's work, which has stages of its own.
    if (rig_.may_finish() || rig_.trace->on()) return glFinish();
    if (!chosen_) return slots_[slot].written.place();
    slots_[slot].wait = chosen_->place();
    slots_[slot].pending = true;
  }

  void await_gl(Batch batch) {
    events_.clear();
    for (const int slot : batch) {
      Slot& own = slots_[slot];
      own.written.wait();
      if (std::exchange(own.pending, false)) own.wait(rig_.queue(slot), events_);
    }
  }
  // The wait list of the acquire that follows.
  [[nodiscard]] const std::vector<cl::Event>& events() const { return events_; }

  void tune(const FrameTimer& frame_us, bool has_acquire = true) {
    if (rig_.may_finish()) return;
    for (const QueueFence& fence : queue_fences(*rig_.cl)) {
      if ((fence.needs_acquire && !has_acquire) || !accepted(fence)) continue;
      const double before_us = frame_us();
      const std::optional<QueueFence> before = std::exchange(chosen_, fence);
      if (frame_us() >= before_us) chosen_ = before;
      rig_.note("sync", rule());
      rig_.note("tuned", rule());
    }
  }

 private:
  [[nodiscard]] bool accepted(const QueueFence& fence) const try {
    std::vector<cl::Event> events;
    const QueueWait wait = fence.place();
    wait(rig_.queue(0), events);
    rig_.queue(0).finish();
    glFinish();
    return true;
  } catch (const cl::Error&) {
    return false;
  } catch (const Unsupported&) {
    return false;
  }

  struct Slot {
    GlFence written;
    QueueWait wait;
    bool pending = false;  // whether the queue has yet to be given `wait`
  };
  const Rig& rig_;
  std::optional<QueueFence> chosen_;
  std::vector<Slot> slots_;
  std::vector<cl::Event> events_;
};

}  // namespace glclbench
