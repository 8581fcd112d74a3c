// A paced repetition's figures, from turns of frames with the route and without.
#pragma once

#include <span>
#include <vector>

#include "bench/measuring/protocol/messages.hpp"
#include "bench/measuring/worker/paced_run.hpp"

namespace glclbench {

class PacedTurns {
 public:
  // Two turns that followed each other. Neither may be empty.
  void add(std::span<const PacedFrame> routed, std::span<const PacedFrame> bare);

  void fill(Repetition& result, double period_us) const;

 private:
  std::vector<double> delays_us_, answers_us_, held_us_, bare_us_;
  // For each pair of a frame with the route and one without: how much longer the rendering's own
  // calls took, and how much longer it was from there to the answer.
  std::vector<double> in_calls_us_, after_calls_us_;
};

}  // namespace glclbench
