// The statistics that every part of the program shares.
#pragma once

#include <optional>
#include <span>

#include "bench/results/records/records.hpp"

namespace glclbench {

struct Interval {
  double low = 0, high = 0;
};

// Interpolates between ranks. `values` must not be empty.
double quantile(std::span<const double> values, double fraction);
double median(std::span<const double> values);

// Student's t at 97.5%, the factor of a two-sided 95% interval.
double t_factor(double degrees_of_freedom);

struct Moments {
  double count = 0, mean = 0, variance = 0;  // the sample variance
};

// Of two values or more, and of the logarithms of positive ones.
Moments moments(std::span<const double> values);
Moments log_moments(std::span<const double> values);

// A 95% interval around the median of the repetitions' medians; none for fewer than two.
std::optional<Interval> median_interval(std::span<const double> repetitions);

// Half the width of the rank-based 95% interval of the samples' median, over that median.
double median_precision(std::span<const double> samples);

// Each stage's median over several splits with the same stages; unknown if it is in all of them.
Stages median_stages(std::span<const Stages> splits);

}  // namespace glclbench
