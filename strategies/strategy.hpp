// A route from a GL texture to a workload's answer. A strategy moves pixels and names its stages;
// it does not time, check or print.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>

#include "gpu/cl_context.hpp"
#include "gpu/texture.hpp"
#include "strategies/list.hpp"
#include "strategies/released/virtuals.hpp"
#include "strategies/support/shaders.hpp"
#include "strategies/support/trace.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

class GlThread;

// What a route has to say of itself, by the name of the result field, such as `sync`.
using Notes = std::map<std::string, std::string>;

// The slots of frames that go to OpenCL together, oldest first.
using Batch = std::span<const int>;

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
  int batch = 1;                      // the most frames that are handed over together
  bool paced = false;  // the GPU idles between frames, and the rendering thread should not wait
  GlThread* second_thread = nullptr;  // if paced, or if the StrategyInfo asks for one
  Notes* notes = nullptr;

  void note(const std::string& field, std::string_view text) const { (*notes)[field] = text; }

  // Whether the rendering thread has nothing to do but wait for the frame, as in glFinish.
  [[nodiscard]] bool may_finish() const { return depth == 1 && !paced; }

  // Of the rows, packed tight.
  [[nodiscard]] std::size_t bytes() const { return rows.count * job.row_bytes(); }
  // Kernels load whole runs, so a buffer for them has some slack, and is a whole number of pages.
  [[nodiscard]] std::size_t buffer_bytes() const { return (bytes() + 64 + 4095) / 4096 * 4096; }
  // Of the output for the rows. An image's rows are padded, and so is the texture that it returns
  // to.
  [[nodiscard]] std::size_t output_bytes() const { return OutputLayout(job).bytes(rows.count); }
  // Of a buffer for it that a shader reads in whole words.
  [[nodiscard]] std::size_t output_buffer_bytes() const { return (output_bytes() + 15) / 16 * 16; }
  // What kernels may do with a frame's buffer, and with an output. A user's program works on a copy
  // of any object that allows less.
  [[nodiscard]] cl_mem_flags frame_access() const {
    return job.runs_program() && job.program.may_alter_frame() ? CL_MEM_READ_WRITE
                                                               : CL_MEM_READ_ONLY;
  }
  [[nodiscard]] cl_mem_flags output_access() const {
    return job.runs_program() ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY;
  }
  // A queue for each slot lets one frame's transfer overlap another's kernel. Frames that
  // share an acquire need one queue.
  [[nodiscard]] const cl::CommandQueue& queue(int slot) const {
    return cl->queue(batch > 1 ? 0 : slot, trace->on());
  }
};

// Times frames by the case's clock, and returns the microseconds of one.
using FrameTimer = std::function<double()>;

// A frame takes the numbered steps, in order. With several slots, other frames' steps come between.
//
// Threads: the frame loop calls everything on the rendering thread, but steps 2 and 3 where
// StrategyInfo::thread says, and a paced frame's step 4 on the second thread. That has a GL context
// which shares the first's objects, but not its framebuffers, bindings or queries. Steps there may
// use their own slots, queue(), and the trace's host() and cl(). The loop orders the steps of one
// slot; those of different slots overlap.
class Strategy : public ReleasedVirtuals {
 public:
  explicit Strategy(const Rig& rig) : rig_(rig) {}
  Strategy(const Strategy&) = delete;
  Strategy& operator=(const Strategy&) = delete;
  virtual ~Strategy() = default;

  // 1. Rendering into texture(slot) has been issued. Issues GL's part of the route.
  virtual void start(int slot) = 0;
  // 2. Waits for GL where the rules demand it, and enqueues OpenCL's part.
  // A route overrides the first or, if a batch of frames can share an acquire, the second.
  virtual void hand_over(int /*slot*/) {}
  virtual void hand_over_together(Batch batch) {
    for (const int slot : batch) hand_over(slot);
  }
  // 3. In a round trip, whatever of the way back would keep step 2 of the next frame waiting.
  virtual void send_back(int /*slot*/) {}
  // 4. Waits until the answer is on the host.
  virtual Answer answer(int slot) = 0;
  // Straight after, on the same thread: what a paced answer need not wait for.
  virtual void after_answer(int /*slot*/) {}
  // 5. Waits until the texture is GL's again, and the slot is ready for its next frame. In a round
  // trip, also issues GL's part of the way back: GL's next command may read returned(slot).
  virtual void reclaim(int /*slot*/) {}

  // Whether step 2 waits for all that GL has been given. It must then come before the next frame.
  [[nodiscard]] virtual bool waits_for_all_of_gl() const { return false; }

  // Before the warm-up: a route that can do its work in several ways keeps the fastest.
  virtual void tune(const FrameTimer& /*frame_us*/) {}

  [[nodiscard]] virtual const Texture& texture(int slot) const { return rig_.textures[slot]; }
  [[nodiscard]] virtual const Texture& returned(int slot) const { return rig_.returned[slot]; }

  // For checking: spoils the slot's output, and copies it to its place in a whole frame's.
  virtual void poison(int slot) = 0;
  virtual void read_output(int slot, std::span<std::byte> output) = 0;
  // For the last check: from now on a user's kernel gives way to one that copies the frame, and any
  // other compares with `frame`. False where no consumer gets the pixels.
  virtual bool expect(const Image& /*frame*/) { return false; }
  // The slot's next frame of a user's program leaves in `bytes` what its kernels made of `result`.
  virtual void keep_result(int /*slot*/, const Parameter& /*result*/,
                           std::span<std::byte> /*bytes*/) {}

 protected:
  const Rig rig_;
};

template <typename Concrete>
std::unique_ptr<Strategy> make(const Rig& rig) {
  return std::make_unique<Concrete>(rig);
}

}  // namespace glclbench
