#include "bench/measuring/worker/frame_loop.hpp"

#include <fmt/format.h>

#include "platform/machine.hpp"
#include "strategies/support/split.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {

FrameLoop::FrameLoop(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle, Pace pace,
                     const std::vector<int>& split_rows, const Image* reference)
    : worker_(worker),
      oracle_(oracle),
      job_(oracle.job()),
      pace_(pace),
      route_(info.route),
      cl_thread_(info.thread),
      checked_(reference == nullptr),
      handed_(pace.depth),
      sent_(pace.depth),
      watched_(pace.depth) {
  if (reference != nullptr) {
    job_.workload = workload_named("abs-diff");
    job_.round_trip = false;
  }
  ClContext* cl = info.route == Route::kGlOnly ? nullptr : &worker.cl(info.route);
  const bool own_textures = info.route == Route::kImported && !info.packs;
  for (int slot = 0; slot < depth() && !own_textures; ++slot) {
    textures_.emplace_back(job_.route_surface());
    if (job_.round_trip) returned_.emplace_back(job_.returned_surface());
  }
  if (job_.texture == TextureKind::kMsaa) multisampled_.emplace(job_.surface());
  if (job_.round_trip) checksums_.emplace(job_, worker.shaders());
  for (int i = 0; i < 2 * depth(); ++i) slots_.push_back(slot_of(i));
  if (pace.paced || cl_thread_ == ClThread::kSecond) second_thread_.emplace(worker.gl());
  if (pace.paced && job_.round_trip) third_thread_.emplace(worker.gl());
  Rig rig{job_,
          reference != nullptr ? reference : &oracle.scene().reference(),
          {0, job_.size.height},
          depth(),
          textures_,
          &worker.shaders(),
          cl,
          &trace_,
          pace.back_to_back,
          &worker.gl(),
          returned_,
          pace.batch,
          pace.paced,
          second_thread_ ? &*second_thread_ : nullptr,
          &notes_};
  std::vector<std::unique_ptr<Strategy>> parts;
  if (split_rows.empty()) parts.push_back(info.make(rig));
  Rig part = rig;
  part.rows = {};
  for (int device = 0; device < std::ssize(split_rows); ++device) {
    part.rows = {part.rows.first + part.rows.count, split_rows[device]};
    part.cl = &worker.cl(info.route, device);
    if (part.rows.count > 0) parts.push_back(info.make(part));
  }
  for (const auto& made : parts) parts_.push_back(made.get());
  strategy_ = parts.size() == 1 ? std::move(parts.front())
                                : std::make_unique<SplitStrategy>(rig, std::move(parts));
  glFinish();
  check_gl("setting up");
}

// After a failure, commands may still be under way on memory that is about to be freed.
FrameLoop::~FrameLoop() {
  if (second_thread_) second_thread_->post([] { glFinish(); }).wait();
  worker_.finish();
}

Notes FrameLoop::notes() const {
  Notes notes = notes_;
  parts_.front()->add_released_notes(notes);
  return notes;
}

double FrameLoop::cpu_us() const {
  std::chrono::nanoseconds total = thread_cpu_time();
  if (second_thread_) total += second_thread_->cpu_time();
  for (const Strategy* part : parts_) total += part->other_cpu_time();
  return in_microseconds(total);
}

void FrameLoop::render(const Variation& variation) {
  worker_.renderer().render(variation,
                            multisampled_ ? *multisampled_ : strategy_->texture(slot_of(issued_)));
}

void FrameLoop::start(int in_flight) {
  start_in_gl();
  hand_over(in_flight);
}

int FrameLoop::start_in_gl() {
  const int slot = slot_of(issued_++);
  if (multisampled_) {
    trace_.gl(Stage::kGlResolve, [&] { multisampled_->resolve_into(strategy_->texture(slot)); });
    // Otherwise a stage on the host's clock would wait for the resolve, and count it again.
    if (trace_.on()) glFinish();
  }
  strategy_->start(slot);
  return slot;
}

// As far as the ring has room, each step stays a frame behind the one before it. GL then has work
// while this thread waits for an earlier frame, and an upload need not wait for a download.
void FrameLoop::hand_over(int in_flight) {
  const int batch = std::min(pace_.batch, in_flight);
  const bool waits_here = cl_thread_ != ClThread::kSecond && !strategy_->waits_for_all_of_gl();
  const int lag = waits_here && in_flight > batch ? 1 : 0;
  for (; handed_over_ + batch + lag <= issued_; handed_over_ += batch) {
    const Batch slots = std::span(slots_).subspan(slot_of(handed_over_), batch);
    const auto done = run_step([this, slots] { strategy_->hand_over_together(slots); });
    for (const int slot : slots) handed_[slot] = done;
    // A batch that fills the ring leaves GL nothing to do. With a dispatch waiting, the GPU
    // switches back when OpenCL has finished, and not when the host has issued the next frame.
    if (waits_here && uses_opencl() && batch > 1 && batch == in_flight) {
      worker_.issue_closing_dispatch(nullptr);
      glFlush();
    }
  }
  const int way_back_lag = in_flight > batch + lag + 1 ? 1 : 0;
  while (job_.round_trip && sent_back_ + way_back_lag < handed_over_) {
    const int slot = slot_of(sent_back_++);
    sent_[slot] = run_step([this, slot] { strategy_->send_back(slot); });
  }
}

void FrameLoop::await_answer() {
  const int slot = slot_of(collected_);
  if (handed_[slot].valid()) handed_[slot].get();
  const std::optional<Answer> watched = std::exchange(watched_[slot], {});
  unchecked_.push_back(watched ? *watched : strategy_->answer(slot));
  if (!watched) strategy_->after_answer(slot);
}

void FrameLoop::reclaim() {
  const int slot = slot_of(collected_++);
  if (sent_[slot].valid()) sent_[slot].get();
  strategy_->reclaim(slot);
}

void FrameLoop::issue_closing_dispatch() {
  worker_.issue_closing_dispatch(checksums_ ? &strategy_->returned(slot_of(collected_ - 1))
                                            : nullptr);
}

void FrameLoop::read_returned() {
  if (!checksums_) return;
  checksums_->add(strategy_->returned(slot_of(collected_ - 1)));
  if (job_.runs_program()) sent_sums_.push_back(unchecked_.back().changed);
  if (checksums_->full()) check_returned();
}

void FrameLoop::pipelined_frame(int in_flight) {
  issue_times_.push_back(Clock::now());
  if (loaded_) worker_.issue_load();
  render();
  start(in_flight);
  if (issued_ - collected_ == in_flight) collect();
}

void FrameLoop::render_paced() {
  if (loaded_) worker_.issue_load();
  render();
  glFlush();
}

void FrameLoop::start_watched(std::function<void(Clock::time_point)> answered) {
  const int slot = start_in_gl();
  const Batch alone = std::span(slots_).subspan(slot, 1);
  const bool here = cl_thread_ == ClThread::kRendering;
  if (here) strategy_->hand_over_together(alone);
  if (here && job_.round_trip) strategy_->send_back(slot);
  handed_[slot] = second_thread_->post([this, slot, alone, here, answered = std::move(answered)] {
    if (!here) strategy_->hand_over_together(alone);
    watched_[slot] = strategy_->answer(slot);
    const Clock::time_point time = Clock::now();
    strategy_->after_answer(slot);
    if (!here && job_.round_trip) strategy_->send_back(slot);
    answered(time);
  });
  handed_over_ = sent_back_ = issued_;
}

// In a round trip the second thread may be waiting for a later frame.
std::future<void> FrameLoop::watch(std::function<void()> wait) {
  return (third_thread_ ? third_thread_ : second_thread_)->post(std::move(wait));
}

void FrameLoop::set_polling(bool polling) {
  if (second_thread_) second_thread_->set_polling(polling);
  if (third_thread_) third_thread_->set_polling(polling);
}

void FrameLoop::collect() {
  await_answer();
  flight_us_.push_back(in_microseconds(Clock::now() - issue_times_.front()));
  issue_times_.pop_front();
  reclaim();
  read_returned();
  worker_.heartbeat().beat();
}

void FrameLoop::check_returned() {
  if (!checksums_) return;
  const std::vector<std::uint32_t> sums = checksums_->take();
  const std::vector<std::uint32_t> sent = std::exchange(sent_sums_, {});
  const long first = collected_ - std::ssize(sums);
  // What a program sent is known only from OpenCL's checksum of that very frame.
  const auto right = [&](long frame) -> std::optional<std::uint32_t> {
    if (!job_.runs_program()) return oracle_.solved()[cycled(frame)].checksum;
    return frame < first ? std::nullopt : std::optional(sent[frame - first]);
  };
  long frame = first;
  for (const std::uint32_t sum : sums) {
    if (sum == right(frame++)) continue;
    const bool stale = frame > depth() && sum == right(frame - 1 - depth());
    throw Mismatch(fmt::format(
        "frame {}: the image that came back to GL is {}", frame - 1,
        stale ? "that of an earlier frame: likely a dropped download" : "not the kernel's output"));
  }
}

void FrameLoop::drain() {
  hand_over(1);
  while (collected_ < issued_) collect();
  check_gl("a frame");
  long frame = collected_ - std::ssize(unchecked_);
  for (const Answer& answer : std::exchange(unchecked_, {})) check_answer(frame++, answer);
  check_returned();
  worker_.heartbeat().beat();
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
  for (int slot = 0; slot < depth(); ++slot) {
    strategy_->poison(slot);
    if (checksums_) strategy_->returned(slot).fill(kPoison);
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
  if (job_.runs_program()) return;
  for (long frame = collected_ - depth(); frame < collected_; ++frame) {
    read_output(frame, worker_.scratch());
    if (const auto fault = oracle_.first_wrong_value(cycled(frame), worker_.scratch())) {
      throw Mismatch(fmt::format("frame {}: {}", frame, *fault));
    }
    worker_.heartbeat().beat();
  }
}

}  // namespace glclbench
