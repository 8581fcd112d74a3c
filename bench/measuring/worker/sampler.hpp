// Takes samples, with Google Benchmark driving the loop on manual time.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

// Samples are taken in batches; `begin` and `end` frame each batch, outside the clock.
struct Subject {
  std::function<double()> sample_us;
  std::function<void()> begin = [] {};
  std::function<void()> end = [] {};
  // If set, it is called before, between and after the batches, and those are kept short: whatever
  // it measures is then sampled in turn with the subject.
  std::function<void()> in_turn;
  std::function<std::chrono::nanoseconds()> other_cpu_time;  // so far, of threads of its own
  std::string name = "limit";                                // under which Google Benchmark runs it
  std::size_t bytes = 0;                                     // of a frame
  int frames = 1;                                            // that a sample is the mean of
};

struct Samples {
  std::vector<double> us;
  double cpu_us = 0;  // for each frame, of the subject's threads, rendering and checking included
};

// Until two windows of samples agree, or the time is up. Returns the last window's median.
double warm_up(const Subject& subject, const Sampling& sampling);

// Until the median is precise enough, or the time is up. `typical_us` comes from warm_up().
Samples take_samples(const Subject& subject, const Sampling& sampling, double typical_us);

}  // namespace glclbench
