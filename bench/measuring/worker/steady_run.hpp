// Elapsed time over frames, in one unbroken run of frames back to back.
#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <vector>

namespace glclbench {

struct RunRule {
  int depth = 1;       // frames in a turn of the ring
  double load_us = 0;  // of a frame: what the run should tell precisely is the rest
  double warm_up_s = 0;
  double least_s = 0;
  double precision = 0;   // the share of that rest to which it goes on,
  double patience_s = 0;  // for this long
  int exact_turns = 0;    // if set, it decides alone
};

struct SteadyRun {
  std::vector<double> turns_us;  // the time of a frame in each turn
  double frame_us = 0;           // their mean
  double doubt_us = 0;           // see end_effect_us()
};

// The most by which the time of a frame would move if the run began and ended at other points of
// its bursts and stalls: how far it runs ahead of, and behind, an even pace, over its length.
double end_effect_us(std::span<const double> turns_us);

using Now = std::function<std::chrono::steady_clock::time_point()>;

// `turn` issues a frame for each slot, and leaves the ring full. The ring is filled before the
// clock starts, which is just after `begin`; the caller drains it.
SteadyRun steady_run(
    const std::function<void()>& turn, const RunRule& rule,
    const std::function<void()>& begin = [] {}, const Now& now = std::chrono::steady_clock::now);

}  // namespace glclbench
