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

struct FrameTime {
  double total_us = 0;
  double answer_us = 0;  // until the answer was on the host
};

// One checked frame on the latency clock, which also times stages and limits.
FrameTime latency_frame(FrameLoop& loop);

CaseClock latency_clock();
CaseClock throughput_clock();
CaseClock paced_clock();

}  // namespace glclbench
