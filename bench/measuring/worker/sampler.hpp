// Takes samples, with Google Benchmark driving the loop on manual time.
#pragma once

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
};

struct Samples {
  std::vector<double> us;
  double cpu_us = 0;  // of the calling thread for each sample, rendering and checking included
};

// Until two windows of samples agree, or the time is up. Returns the last window's median.
double warm_up(const Subject& subject, const Sampling& sampling);

// Until the median is precise enough, or the time is up. `typical_us` comes from warm_up().
Samples take_samples(const Subject& subject, const Sampling& sampling, double typical_us);

}  // namespace glclbench
