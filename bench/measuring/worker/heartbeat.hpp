// Tells the supervisor that the worker is alive, and where it is.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

class Heartbeat {
 public:
  explicit Heartbeat(std::function<void(const std::string& stage)> send) : send_(std::move(send)) {}

  void enter(std::string stage, Phase phase = Phase::kWorking) {
    phase_ = phase;
    stage_ = std::move(stage);
    last_ = std::chrono::steady_clock::now();
    send_(stage_);
  }

  // Cheap enough to call between any two frames.
  void beat() {
    if (std::chrono::steady_clock::now() - last_ > std::chrono::milliseconds(200))
      enter(stage_, phase_);
  }

  [[nodiscard]] const std::string& stage() const { return stage_; }

  [[nodiscard]] Phase phase() const { return phase_; }

 private:
  std::function<void(const std::string&)> send_;
  std::string stage_;
  Phase phase_ = Phase::kWorking;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace glclbench
