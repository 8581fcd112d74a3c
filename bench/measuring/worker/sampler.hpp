// Takes samples, with Google Benchmark driving the loop on manual time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

struct Subject {
  std::function<double()> sample_us;
  std::string name = "limit";  // under which Google Benchmark runs it
};

// Until two windows of samples agree, or the time is up. Returns the last window's median.
double warm_up(const Subject& subject, const Sampling& sampling);

// Until the median is precise enough, or the time is up. `typical_us` comes from warm_up().
std::vector<double> take_samples(const Subject& subject, const Sampling& sampling,
                                 double typical_us);

}  // namespace glclbench
