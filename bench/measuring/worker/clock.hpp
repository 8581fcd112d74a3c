// A clock is one way of timing frames through a FrameLoop. Each has a file: MODE_clock.cpp.
#pragma once

#include "bench/measuring/worker/frame_loop.hpp"

namespace glclbench {

// One repetition of a case.
struct Trial {
  WorkerState& worker;
  FrameLoop& loop;
  const Task& task;
  const Sampling& sampling;
  const std::string& name;  // of the case
};

struct CaseClock {
  // Runs a frame in every slot, and returns the time of the first.
  double (*round_us)(FrameLoop& loop);
  // The clock's figure from fewer frames, for a route that is choosing between its ways.
  double (*quick_us)(const Trial& trial);
  // Warms up, and fills in the repetition's times.
  void (*time)(const Trial& trial, Repetition& result);
};

CaseClock latency_clock();
CaseClock throughput_clock();

}  // namespace glclbench
