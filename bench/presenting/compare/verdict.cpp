#include "bench/presenting/compare/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace glclbench {
namespace {

struct LogMean {
  double mean = 0;
  double variance = 0;  // of the mean
  double freedom = 0;

  explicit LogMean(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    for (const double value : values) mean += std::log(value) / count;
    variance = log_variance(values) / count;
    freedom = count - 1;
  }
};

// Welch's interval on logarithms: noise is proportional to the time, and differs between machines.
Interval welch_interval(const LogMean& a, const LogMean& b) {
  const double variance = a.variance + b.variance;
  double reach = 0;
  if (variance > 0) {
    const double share = a.variance / variance;
    const double freedom = 1 / (share * share / a.freedom + (1 - share) * (1 - share) / b.freedom);
    reach = t_factor(freedom) * std::sqrt(variance);
  }
  return {std::exp(b.mean - a.mean - reach), std::exp(b.mean - a.mean + reach)};
}

Verdict verdict_for(double ratio, Interval interval) {
  if (ratio > kSameWithin && interval.low > kRunShift) return Verdict::kSlower;
  if (ratio < 1 / kSameWithin && interval.high < 1 / kRunShift) return Verdict::kFaster;
  if (interval.low >= 1 / kSameWithin && interval.high <= kSameWithin) return Verdict::kSame;
  return Verdict::kCantTell;
}

}  // namespace

bool TimeRatio::surely_slower_by(double percent) const {
  return interval && interval->low > std::max(1 + percent / 100, kRunShift);
}

TimeRatio compare_times(CaseTimes baseline, CaseTimes other) {
  const double ratio = other.median_us / baseline.median_us;
  if (baseline.repetitions_us.size() < 2 || other.repetitions_us.size() < 2) return {ratio};
  const Interval welch =
      welch_interval(LogMean(baseline.repetitions_us), LogMean(other.repetitions_us));
  // The interval is centred on means, and the ratio that is shown is one of medians.
  const Interval interval{std::min(welch.low, ratio), std::max(welch.high, ratio)};
  return {ratio, interval, verdict_for(ratio, interval)};
}

}  // namespace glclbench
