#include "bench/measuring/worker/frame_loop.hpp"

#include <fmt/format.h>

#include <array>

#include "platform/machine.hpp"
#include "strategies/support/split.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {

FrameLoop::FrameLoop(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle, Pace pace,
                     const std::vector<int>& split_rows, const Image* reference)
    : worker_(worker),
      oracle_(oracle),
      job_(oracle.job()),
      depth_(pace.depth),
      checked_(reference == nullptr) {
  if (reference != nullptr) {
    job_.workload = workload_named("abs-diff");
    job_.round_trip = false;
  }
  ClContext* cl = info.route == Route::kGlOnly ? nullptr : &worker.cl(info.route);
  const bool own_textures = info.route == Route::kImported && !info.packs;
  for (int slot = 0; slot < depth_ && !own_textures; ++slot) {
    textures_.emplace_back(job_.route_surface());
    if (job_.round_trip) returned_.emplace_back(job_.returned_surface());
  }
  if (job_.texture == TextureKind::kMsaa) multisampled_.emplace(job_.surface());
  if (job_.round_trip) checksums_.emplace(job_, worker.shaders());
  Rig rig{job_,
          reference != nullptr ? reference : &oracle.scene().reference(),
          {0, job_.size.height},
          depth_,
          textures_,
          &worker.shaders(),
          cl,
          &trace_,
          pace.back_to_back,
          &worker.gl(),
          returned_};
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

double FrameLoop::cpu_us() const {
  return in_microseconds(thread_cpu_time() + strategy_->other_cpu_time());
}

void FrameLoop::render(long frame) {
  worker_.renderer().render(oracle_.variation(cycled(frame)),
                            multisampled_ ? *multisampled_ : strategy_->texture(slot_of(frame)));
}

void FrameLoop::start(int slot) {
  if (multisampled_) {
    trace_.gl(Stage::kGlResolve, [&] { multisampled_->resolve_into(strategy_->texture(slot)); });
    // Otherwise a stage on the host's clock would wait for the resolve, and count it again.
    if (trace_.on()) glFinish();
  }
  strategy_->start(slot);
}

FrameTime FrameLoop::latency_frame() {
  const long frame = issued_;
  const int slot = slot_of(frame);
  render(frame);
  glFinish();

  const Clock::time_point begun = Clock::now();
  start(slot);
  strategy_->hand_over(slot);
  const Answer answer = strategy_->answer(slot);
  const Clock::time_point answered = Clock::now();
  strategy_->reclaim(slot);
  checksums_ ? worker_.tick(strategy_->returned(slot)) : worker_.tick();
  const Clock::time_point stop = Clock::now();

  issued_ = handed_over_ = collected_ = frame + 1;
  check_gl("a frame");
  check_answer(frame, answer);
  if (checksums_) checksums_->add(strategy_->returned(slot));
  check_returned();
  worker_.heartbeat().beat();
  return {in_microseconds(stop - begun), in_microseconds(answered - begun)};
}

void FrameLoop::pipelined_frame(int in_flight) {
  issue_times_.push_back(Clock::now());
  if (loaded_) worker_.issue_load();
  render(issued_);
  start(slot_of(issued_++));
  // OpenCL stays a frame behind, so that GL has work while the host waits for the frame before.
  const int lag = in_flight > 1 && !strategy_->waits_for_all_of_gl() ? 1 : 0;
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
  if (!checksums_) return;
  checksums_->add(strategy_->returned(slot));
  if (checksums_->full()) check_returned();
}

void FrameLoop::check_returned() {
  if (!checksums_) return;
  const std::vector<std::uint32_t> sums = checksums_->take();
  const auto right = [&](long frame) { return oracle_.solved()[cycled(frame)].checksum; };
  long frame = collected_ - std::ssize(sums);
  for (const std::uint32_t sum : sums) {
    if (sum == right(frame++)) continue;
    const bool stale = frame > depth_ && sum == right(frame - 1 - depth_);
    throw Mismatch(fmt::format(
        "frame {}: the image that came back to GL is {}", frame - 1,
        stale ? "that of an earlier frame: likely a dropped download" : "not the kernel's output"));
  }
}

void FrameLoop::drain() {
  while (handed_over_ < issued_) strategy_->hand_over(slot_of(handed_over_++));
  while (collected_ < issued_) collect();
  check_gl("a frame");
  long frame = collected_ - std::ssize(unchecked_);
  for (const Answer& answer : std::exchange(unchecked_, {})) check_answer(frame++, answer);
  check_returned();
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
  const GlFormat gl = gl_format(job_.output_format());
  std::array<std::uint8_t, 16> pixel{};
  pixel.fill(kPoison);
  for (int slot = 0; slot < depth_; ++slot) {
    strategy_->poison(slot);
    if (checksums_) glClearTexImage(strategy_->returned(slot).id(), 0, gl.layout, gl.type, &pixel);
  }
}

void FrameLoop::read_output(long frame, std::vector<std::byte>& bytes) {
  bytes.resize(OutputLayout(job_).bytes(job_.size.height));
  if (checksums_) {
    strategy_->returned(slot_of(frame)).read({0, job_.size.height}, bytes.data());
  } else if (!bytes.empty()) {
    strategy_->read_output(slot_of(frame), bytes);
  }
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
