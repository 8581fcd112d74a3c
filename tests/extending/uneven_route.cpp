// A route that loses 10 ms a frame unevenly, as UNEVEN says:
//   stalls  110 ms in every eleventh upload
//   bursts  five answers at once, every 50 ms
//   either  it may stall, or lose 4 ms in every frame, and tune() chooses
#include <cstdlib>
#include <thread>

#include "strategies/support/cl_strategy.hpp"

namespace glclbench {
namespace {

using namespace std::chrono_literals;

class UnevenRoute final : public ClStrategy {
 public:
  explicit UnevenRoute(const Rig& rig) : ClStrategy(rig), pixels_(rig.bytes()) {
    if (const char* way = std::getenv("UNEVEN")) way_ = way;
    for (int slot = 0; slot < rig.depth; ++slot) frames_.push_back(frame_buffer());
    prepare_kernel(Source::kBuffer);
  }

  void start(int /*slot*/) override {}

  void hand_over(int slot) override {
    texture(slot).read(rig_.rows, pixels_.data());
    if (way_ == "stalls" && ++uploads_ % 11 == 0) std::this_thread::sleep_for(110ms);
    if (way_ == "even") std::this_thread::sleep_for(4ms);
    rig_.queue(slot).enqueueWriteBuffer(frames_[slot], CL_TRUE, 0, pixels_.size(), pixels_.data());
    enqueue_kernel(slot, frames_[slot]);
    enqueue_answer(slot);
  }

  Answer answer(int slot) override {
    if (way_ == "bursts" && ++answers_ % 5 == 0) {
      std::this_thread::sleep_until(last_burst_ + 50ms);
      last_burst_ = std::chrono::steady_clock::now();
    }
    return ClStrategy::answer(slot);
  }

  void tune(const FrameTimer& frame_us) override {
    if (way_ != "either") return;
    way_ = "even";
    const double even_us = frame_us();
    way_ = "stalls";
    if (even_us < frame_us()) way_ = "even";
    rig_.note("tuned", way_);
  }

 private:
  std::string way_;
  long uploads_ = 0, answers_ = 0;
  std::chrono::steady_clock::time_point last_burst_;
  std::vector<std::byte> pixels_;
  std::vector<cl::Buffer> frames_;
};

}  // namespace

StrategyInfo uneven_route() {
  return {.name = "uneven-route", .make = make<UnevenRoute>, .summary = "stalls on purpose"};
}

}  // namespace glclbench
