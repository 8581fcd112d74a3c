#include "bench/measuring/worker/frame_loop.hpp"

#include <fmt/format.h>

#include "strategies/support/split.hpp"

namespace glclbench {

FrameLoop::FrameLoop(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle, Pace pace,
                     const std::vector<int>& split_rows, const Image* reference)
    : worker_(worker),
      oracle_(oracle),
      job_(oracle.job()),
      depth_(pace.depth),
      checked_(reference == nullptr) {
  if (reference != nullptr) job_.workload = workload_named("abs-diff");
  ClContext* cl = info.route == Route::kGlOnly ? nullptr : &worker.cl(info.route);
  for (int slot = 0; slot < depth_ && info.route != Route::kImported; ++slot) {
    textures_.emplace_back(job_.format, job_.size);
  }
  Rig rig{job_,
          reference != nullptr ? reference : &oracle.scene().reference(),
          {0, job_.size.height},
          depth_,
          textures_,
          &worker.shaders(),
          cl,
          &trace_,
          pace.back_to_back};
  if (split_rows.empty()) {
    strategy_ = info.make(rig);
  } else {
    std::vector<std::unique_ptr<Strategy>> parts;
    Rig part = rig;
    part.rows = {};
    for (int device = 0; device < std::ssize(split_rows); ++device) {
      part.rows = {part.rows.first + part.rows.count, split_rows[device]};
      part.cl = &worker.cl(info.route, device);
      if (part.rows.count > 0) parts.push_back(info.make(part));
    }
    strategy_ = std::make_unique<SplitStrategy>(rig, std::move(parts));
  }
  glFinish();
  check_gl("setting up");
}

// After a failure, commands may still be under way on memory that is about to be freed.
FrameLoop::~FrameLoop() { worker_.finish(); }

void FrameLoop::render(long frame) {
  worker_.renderer().render(oracle_.variation(cycled(frame)), strategy_->texture(slot_of(frame)));
}

FrameTime FrameLoop::latency_frame() {
  const long frame = issued_;
  const int slot = slot_of(frame);
  render(frame);
  glFinish();

  const Clock::time_point start = Clock::now();
  strategy_->start(slot);
  strategy_->hand_over(slot);
  const Answer answer = strategy_->answer(slot);
  const Clock::time_point answered = Clock::now();
  strategy_->reclaim(slot);
  worker_.tick();
  const Clock::time_point stop = Clock::now();

  issued_ = handed_over_ = collected_ = frame + 1;
  check_gl("a frame");
  check_answer(frame, answer);
  worker_.heartbeat().beat();
  return {in_microseconds(stop - start), in_microseconds(answered - start)};
}

void FrameLoop::pipelined_frame(int in_flight) {
  issue_times_.push_back(Clock::now());
  render(issued_);
  strategy_->start(slot_of(issued_++));
  // OpenCL stays a frame behind, so that GL has work while the host waits for the frame before.
  const int lag = in_flight > 1 ? 1 : 0;
  if (handed_over_ + lag < issued_) strategy_->hand_over(slot_of(handed_over_++));
  if (issued_ - collected_ == in_flight) collect();
  worker_.heartbeat().beat();
}

void FrameLoop::collect() {
  const int slot = slot_of(collected_++);
  unchecked_.push_back(strategy_->answer(slot));
  flight_us_.push_back(in_microseconds(Clock::now() - issue_times_.front()));
  issue_times_.pop_front();
  strategy_->reclaim(slot);
}

void FrameLoop::drain() {
  while (handed_over_ < issued_) strategy_->hand_over(slot_of(handed_over_++));
  while (collected_ < issued_) collect();
  check_gl("a frame");
  long frame = collected_ - std::ssize(unchecked_);
  for (const Answer& answer : std::exchange(unchecked_, {})) check_answer(frame++, answer);
}

void FrameLoop::check_answer(long frame, const Answer& answer) {
  if (frame == 0) first_answer_ = answer;
  if (!checked_ || oracle_.accepts(cycled(frame), answer)) return;
  std::string reason =
      fmt::format("frame {}: expected {}; got {}", frame,
                  oracle_.describe(oracle_.answer(cycled(frame))), oracle_.describe(answer));
  for (long earlier = frame - 1; earlier >= 0 && earlier > frame - oracle_.frames(); --earlier) {
    if (!oracle_.accepts(cycled(earlier), answer)) continue;
    reason += fmt::format(", which is the answer of frame {}: likely stale pixels", earlier);
    break;
  }
  throw Mismatch(reason);
}

void FrameLoop::poison() {
  for (int slot = 0; slot < depth_; ++slot) strategy_->poison(slot);
}

void FrameLoop::read_output(long frame, std::vector<std::byte>& bytes) {
  bytes.resize(OutputLayout(job_).bytes(job_.size.height));
  if (!bytes.empty()) strategy_->read_output(slot_of(frame), bytes);
  check_gl("reading the output");
}

std::vector<std::byte> FrameLoop::output() {
  std::vector<std::byte> bytes;
  read_output(collected_ - 1, bytes);
  return bytes;
}

void FrameLoop::check_outputs() {
  for (long frame = collected_ - depth_; frame < collected_; ++frame) {
    read_output(frame, worker_.scratch());
    if (const auto fault = oracle_.first_wrong_value(cycled(frame), worker_.scratch())) {
      throw Mismatch(fmt::format("frame {}: {}", frame, *fault));
    }
    worker_.heartbeat().beat();
  }
}

}  // namespace glclbench
