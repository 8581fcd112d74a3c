// Several strategies at once, each on its own rows of the frame and its own CL device.
#pragma once

#include <algorithm>
#include <vector>

#include "strategies/strategy.hpp"

namespace glclbench {

class SplitStrategy final : public Strategy {
 public:
  SplitStrategy(const Rig& rig, std::vector<std::unique_ptr<Strategy>> parts)
      : Strategy(rig), parts_(std::move(parts)) {}

  // No part is waited for until every part has been set going.
  void start(int slot) override { each(&Strategy::start, slot); }
  void hand_over_together(Batch batch) override {
    for (const auto& part : parts_) part->hand_over_together(batch);
  }
  void send_back(int slot) override { each(&Strategy::send_back, slot); }
  void after_answer(int slot) override { each(&Strategy::after_answer, slot); }
  void reclaim(int slot) override { each(&Strategy::reclaim, slot); }
  void poison(int slot) override { each(&Strategy::poison, slot); }

  void tune(const FrameTimer& frame_us) override {
    for (const auto& part : parts_) part->tune(frame_us);
  }

  Answer answer(int slot) override {
    Answer whole;
    for (const auto& part : parts_) whole.merge(part->answer(slot));
    return whole;
  }

  void read_output(int slot, std::span<std::byte> output) override {
    for (const auto& part : parts_) part->read_output(slot, output);
  }
  bool expect(const Image& frame) override {
    return std::ranges::all_of(parts_, [&](const auto& part) { return part->expect(frame); });
  }

 private:
  void each(void (Strategy::*step)(int), int slot) {
    for (const auto& part : parts_) (*part.*step)(slot);
  }

  std::vector<std::unique_ptr<Strategy>> parts_;
};

}  // namespace glclbench
