// One strategy, set up for one job, and the two ways of running frames through it.
#pragma once

#include <chrono>
#include <deque>
#include <stdexcept>
#include <vector>

#include "bench/measuring/worker/checksums.hpp"
#include "bench/measuring/worker/worker_state.hpp"

namespace glclbench {

struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FrameTime {
  double total_us = 0;
  double answer_us = 0;  // until the answer was on the host
};

struct Pace {
  int depth = 1;
  bool back_to_back = false;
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
  [[nodiscard]] int depth() const { return depth_; }
  // So far, of this thread and of the strategy's own.
  [[nodiscard]] double cpu_us() const;
  [[nodiscard]] const Answer& first_answer() const { return first_answer_; }

  // One frame on the latency clock. The answer is checked after the clock has stopped.
  FrameTime latency_frame();

  // Issues a frame, and collects the oldest if `in_flight` are under way. Answers are kept for
  // drain(), which collects the rest and checks them all.
  void pipelined_frame(int in_flight);
  void drain();
  // Whether those frames carry the task's rendering load.
  void set_loaded(bool loaded) { loaded_ = loaded; }
  // The times from rendering to the answer of the frames since the last call.
  std::vector<double> take_flight_times() { return std::exchange(flight_us_, {}); }

  void poison();
  // Of the last frame in each slot; throws Mismatch.
  void check_outputs();
  // Sends the scene's test frames through every slot; throws Mismatch. No frame may follow.
  void check_every_byte();
  // The last frame's.
  std::vector<std::byte> output();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] int slot_of(long frame) const { return static_cast<int>(frame % depth_); }
  [[nodiscard]] int cycled(long frame) const { return static_cast<int>(frame % oracle_.frames()); }
  void render(long frame);
  void start(int slot);
  void collect();
  void check_returned();
  void check_answer(long frame, const Answer& answer);
  void read_output(long frame, std::vector<std::byte>& bytes);

  WorkerState& worker_;
  const Oracle& oracle_;
  Job job_;
  int depth_;
  bool checked_;
  Trace trace_;
  bool loaded_ = false;
  std::vector<Texture> textures_, returned_;
  std::optional<Texture> multisampled_;
  std::optional<Checksums> checksums_;
  std::unique_ptr<Strategy> strategy_;  // after the textures: CL's images are released first

  long issued_ = 0, handed_over_ = 0, collected_ = 0;
  std::deque<Clock::time_point> issue_times_;
  std::vector<Answer> unchecked_;
  std::vector<double> flight_us_;
  Answer first_answer_;
};

// Sends frames through the strategy against a reference of zeros, so that the difference image is
// the pixels as they arrived. Describes the first bad pixel and the damage; none if all is well.
std::optional<std::string> inspect_pixels(WorkerState& worker, const StrategyInfo& info,
                                          const Oracle& oracle, const std::vector<int>& split_rows);

}  // namespace glclbench
