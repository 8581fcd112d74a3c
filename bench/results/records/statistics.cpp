#include "bench/results/records/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <vector>

#include "bench/base/lists.hpp"

namespace glclbench {

double quantile(std::span<const double> values, double fraction) {
  std::vector<double> sorted(values.begin(), values.end());
  std::sort(sorted.begin(), sorted.end());
  const double rank = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(sorted.size() - 1);
  const double below = std::floor(rank);
  return std::lerp(sorted.at(static_cast<std::size_t>(below)),
                   sorted.at(static_cast<std::size_t>(std::ceil(rank))), rank - below);
}

double median(std::span<const double> values) { return quantile(values, 0.5); }

double t_factor(double degrees_of_freedom) {
  return boost::math::quantile(boost::math::students_t(degrees_of_freedom), 0.975);
}

Moments moments(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / count;
  double squares = 0;
  for (const double value : values) squares += std::pow(value - mean, 2);
  return {count, mean, squares / (count - 1)};
}

Moments log_moments(std::span<const double> values) {
  return moments(transformed(values, [](double value) { return std::log(value); }));
}

std::optional<Interval> median_interval(std::span<const double> repetitions) {
  if (repetitions.size() < 2) return std::nullopt;
  const auto [count, mean, variance] = log_moments(repetitions);
  const double factor = std::exp(t_factor(count - 1) * std::sqrt(variance / count));
  const double middle = median(repetitions);
  return Interval{middle / factor, middle * factor};
}

double median_precision(std::span<const double> samples) {
  // The median's rank is binomial: 1.96 standard deviations are 0.98 / sqrt(n) of the samples.
  const double reach = 0.98 / std::sqrt(static_cast<double>(samples.size()));
  return (quantile(samples, 0.5 + reach) - quantile(samples, 0.5 - reach)) / 2 / median(samples);
}

Stages median_stages(std::span<const Stages> splits) {
  Stages stages = splits.front();
  for (auto& [name, median_us] : stages) {
    std::vector<double> times;
    for (const Stages& split : splits) {
      for (const auto& [other, time] : split) {
        if (other == name && time) times.push_back(*time);
      }
    }
    if (!times.empty()) median_us = median(times);
  }
  return stages;
}

}  // namespace glclbench
