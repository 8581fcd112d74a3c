// A route from a GL texture to a workload's answer. A strategy moves pixels and names its stages;
// it does not time, check or print.
#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string_view>

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"
#include "strategies/list.hpp"
#include "strategies/support/shaders.hpp"
#include "strategies/support/trace.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// What a strategy is given. All of it outlives the strategy.
struct Rig {
  Job job;
  const Image* reference = nullptr;
  Rows rows;      // the whole frame, or this device's part of a split one; starts at a tile's edge
  int depth = 1;  // frames in flight, each in a slot of its own
  std::span<const Texture> textures;  // one for each slot
  Shaders* shaders = nullptr;
  ClContext* cl = nullptr;
  Trace* trace = nullptr;
  bool back_to_back = false;  // GL may still be rendering when a frame starts
  const GlContext* gl = nullptr;
  std::span<const Texture> returned;  // in a round trip, one for each slot, to take the output

  // Of the rows, packed tight.
  [[nodiscard]] std::size_t bytes() const { return rows.count * job.row_bytes(); }
  // Kernels load whole runs, so a buffer for them has some slack, and is a whole number of pages.
  [[nodiscard]] std::size_t buffer_bytes() const { return (bytes() + 64 + 4095) / 4096 * 4096; }
  // Of the output for the rows. An image's rows are padded, and so is the texture that it returns
  // to.
  [[nodiscard]] std::size_t output_bytes() const { return OutputLayout(job).bytes(rows.count); }
  // A queue for each slot lets one frame's transfer overlap another's kernel.
  [[nodiscard]] const cl::CommandQueue& queue(int slot) const {
    return cl->queue(slot, trace->on());
  }
};

// Runs a few frames in the mode of the case, and returns the microseconds of one.
using FrameTimer = std::function<double()>;

// A frame takes four steps, in this order. With several slots, other frames' steps come between.
class Strategy {
 public:
  explicit Strategy(const Rig& rig) : rig_(rig) {}
  Strategy(const Strategy&) = delete;
  Strategy& operator=(const Strategy&) = delete;
  virtual ~Strategy() = default;

  // 1. Rendering into texture(slot) has been issued. Issues GL's part of the route.
  virtual void start(int slot) = 0;
  // 2. Waits for GL where the rules demand it, and enqueues OpenCL's part.
  virtual void hand_over(int slot) = 0;
  // 3. Waits until the answer is on the host.
  virtual Answer answer(int slot) = 0;
  // 4. Waits until the texture is GL's again, and the slot is ready for its next frame. In a round
  // trip, also issues GL's part of the way back: GL's next command may read returned(slot).
  virtual void reclaim(int /*slot*/) {}

  // Whether step 2 waits for all that GL has been given. It must then come before the next frame.
  [[nodiscard]] virtual bool waits_for_all_of_gl() const { return false; }

  // Before the warm-up: a route that can do its work in several ways keeps the fastest.
  virtual void tune(const FrameTimer& /*frame_us*/) {}
  // The way that it kept, if the ways have names.
  [[nodiscard]] virtual std::string_view tuned() const { return {}; }

  [[nodiscard]] virtual const Texture& texture(int slot) const { return rig_.textures[slot]; }
  [[nodiscard]] virtual const Texture& returned(int slot) const { return rig_.returned[slot]; }

  // For the record: a way round a format that the driver lacks, and how host memory was pinned.
  [[nodiscard]] virtual std::string_view detour() const { return {}; }
  [[nodiscard]] virtual std::string_view pinning() const { return {}; }
  // The CPU time so far of the strategy's own threads.
  [[nodiscard]] virtual std::chrono::nanoseconds other_cpu_time() const { return {}; }

  // The rule that orders GL's work and OpenCL's.
  [[nodiscard]] virtual std::string_view sync() const = 0;

  // For checking: spoils the slot's output, and copies it to its place in a whole frame's.
  virtual void poison(int slot) = 0;
  virtual void read_output(int slot, std::span<std::byte> output) = 0;
  // For the last check: from now on a user's kernel gives way to one that copies the frame, and any
  // other compares with `frame`. False where no consumer gets the pixels.
  virtual bool expect(const Image& /*frame*/) { return false; }

 protected:
  const Rig rig_;
};

template <typename Concrete>
std::unique_ptr<Strategy> make(const Rig& rig) {
  return std::make_unique<Concrete>(rig);
}

}  // namespace glclbench
