// One strategy, set up for one job, and a ring of frames going through it. The loop decides which
// thread runs a step and how many frames go together; a clock decides when.
#pragma once

#include <chrono>
#include <deque>
#include <stdexcept>
#include <vector>

#include "bench/measuring/worker/checksums.hpp"
#include "bench/measuring/worker/worker_state.hpp"
#include "strategies/support/gl_thread.hpp"

namespace glclbench {

struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Pace {
  int depth = 1;
  bool back_to_back = false;
  int batch = 1;
  bool paced = false;
};

class FrameLoop {
 public:
  // `split_rows` has the rows of each CL device, if there are several. With `reference`, the
  // strategy compares with that instead of the scene's, and answers are not checked.
  FrameLoop(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle, Pace pace = {},
            const std::vector<int>& split_rows = {}, const Image* reference = nullptr);
  ~FrameLoop();

  Strategy& strategy() { return *strategy_; }
  Trace& trace() { return trace_; }
  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  [[nodiscard]] int depth() const { return pace_.depth; }
  [[nodiscard]] bool uses_opencl() const { return route_ != Route::kGlOnly; }
  [[nodiscard]] const Answer& first_answer() const { return first_answer_; }
  [[nodiscard]] Notes notes() const;
  // So far, of this thread and of the route's.
  [[nodiscard]] double cpu_us() const;

  // The next frame's slot, and its place in the oracle's cycle.
  [[nodiscard]] int next_slot() const { return slot_of(issued_); }
  [[nodiscard]] int next_in_cycle() const { return cycled(issued_); }

  // The steps of the newest frame. `in_flight` is how many the clock keeps under way.
  void render() { render(oracle_.variation(cycled(issued_))); }
  void start(int in_flight = 1);
  // The steps of the oldest.
  void await_answer();
  void reclaim();
  // A trivial dispatch, which reads what came back. Once it has run, the GPU is GL's again.
  void issue_closing_dispatch();
  // GL reads all that came back, as an application would.
  void read_returned();

  // All those steps for frames back to back: issues one, and collects the oldest if the ring is
  // full.
  void pipelined_frame(int in_flight);
  // Their times from rendering to the answer, since the last call.
  std::vector<double> take_flight_times() { return std::exchange(flight_us_, {}); }

  // For a paced loop. The rendering ends with a flush, as a swap of buffers would.
  void render_paced();
  // Leaves the rest up to the answer to the second thread, which then calls `answered`.
  void start_watched(std::function<void(std::chrono::steady_clock::time_point)> answered);
  // Runs a wait of the clock's own on a thread that no frame under way can hold up.
  std::future<void> watch(std::function<void()> wait);

  void set_polling(bool polling);  // of the other threads

  // Whether pipelined and paced frames carry the task's rendering load.
  void set_loaded(bool loaded) { loaded_ = loaded; }

  // Collects the frames that are under way, and checks all since the last call. This and the other
  // checks throw Mismatch.
  void drain();

  void poison();
  // Of the last frame in each slot.
  void check_outputs();
  // Sends the scene's test frames through every slot. No frame may follow.
  void check_every_byte();
  // The last frame's.
  std::vector<std::byte> output();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] int slot_of(long frame) const { return static_cast<int>(frame % depth()); }
  [[nodiscard]] int cycled(long frame) const { return static_cast<int>(frame % oracle_.frames()); }
  void render(const Variation& variation);
  int start_in_gl();
  void hand_over(int in_flight);
  void collect();
  void check_returned();
  void check_answer(long frame, const Answer& answer);
  void read_output(long frame, std::vector<std::byte>& bytes);

  // Runs `step` on the thread of OpenCL's part. The future is empty if that is this one.
  std::shared_future<void> run_step(auto step) {
    if (cl_thread_ == ClThread::kSecond) return second_thread_->post(std::move(step));
    step();
    return {};
  }

  WorkerState& worker_;
  const Oracle& oracle_;
  Job job_;
  Pace pace_;
  Route route_;
  ClThread cl_thread_;
  bool checked_;
  bool loaded_ = false;
  Trace trace_;
  Notes notes_;
  std::vector<Texture> textures_, returned_;
  std::optional<Texture> multisampled_;
  std::optional<Checksums> checksums_;
  std::vector<int> slots_;  // the ring twice, so that any batch is a piece of it
  std::vector<std::shared_future<void>> handed_, sent_;  // for each slot
  std::vector<std::optional<Answer>> watched_;           // the same
  std::optional<GlThread> second_thread_, third_thread_;
  std::vector<const Strategy*> parts_;  // the strategy, or those of a split
  std::unique_ptr<Strategy> strategy_;  // after the textures: CL's images are released first

  // How many frames have come so far.
  long issued_ = 0, handed_over_ = 0, sent_back_ = 0, collected_ = 0;
  std::deque<Clock::time_point> issue_times_;
  std::vector<Answer> unchecked_;
  std::vector<std::uint32_t> sent_sums_;  // of a program's outputs, for each of checksums_
  std::vector<double> flight_us_;
  Answer first_answer_;
};

// Sends frames through the strategy against a reference of zeros, so that the difference image is
// the pixels as they arrived. Describes the first bad pixel and the damage; none if all is well.
std::optional<std::string> inspect_pixels(WorkerState& worker, const StrategyInfo& info,
                                          const Oracle& oracle, const std::vector<int>& split_rows);

}  // namespace glclbench
