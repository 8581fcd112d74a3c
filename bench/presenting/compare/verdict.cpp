#include "bench/presenting/compare/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/results/analysis/series.hpp"

namespace glclbench {
namespace {

// Welch's interval on logarithms: noise is proportional to the time, and differs between machines.
Interval welch_interval(const Moments& a, const Moments& b) {
  const double variance = a.variance / a.count + b.variance / b.count;  // of the means' difference
  double reach = 0;
  if (variance > 0) {
    const double share = a.variance / a.count / variance;
    const double freedom =
        1 / (share * share / (a.count - 1) + (1 - share) * (1 - share) / (b.count - 1));
    reach = t_factor(freedom) * std::sqrt(variance);
  }
  return {std::exp(b.mean - a.mean - reach), std::exp(b.mean - a.mean + reach)};
}

// One wild repetition makes Welch's interval vast, even where the two sides lie far apart. This is
// the least ratio of a repetition in `above` to one in `below` if it is too large for chance, else
// 0.
double clear_gap(std::span<const double> below, std::span<const double> above) {
  const std::size_t fewest = std::min(below.size(), above.size());
  const double needed = fewest > 3 ? 1.1 : fewest == 3 ? 1.5 : 2;
  const double gap = std::ranges::min(above) / std::ranges::max(below);
  return gap >= needed ? gap : 0;
}

std::vector<double> compared_repetitions(const CaseRecord& record) {
  std::vector<double> times = ranked_repetitions(record);
  for (double& time : times) time = std::max(time, negligible_us(record));
  return times;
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

bool TimeRatio::surely_within(double percent) const {
  return interval && interval->high <= std::max(1 + percent / 100, kSameWithin);
}

TimeRatio compare_times(CaseTimes baseline, CaseTimes other) {
  const double ratio = other.median_us / baseline.median_us;
  const std::span<const double> before = baseline.repetitions_us, after = other.repetitions_us;
  if (before.size() < 2 || after.size() < 2) return {ratio};
  Interval interval = welch_interval(log_moments(before), log_moments(after));
  interval.low = std::max(interval.low, clear_gap(before, after));
  if (const double gap = clear_gap(after, before); gap > 0) {
    interval.high = std::min(interval.high, 1 / gap);
  }
  // The interval is centred on means, and the ratio that is shown is one of medians.
  interval = {std::min(interval.low, ratio), std::max(interval.high, ratio)};
  return {ratio, interval, verdict_for(ratio, interval)};
}

double compared_us(const CaseRecord& record) {
  return std::max(ranked_us(record), negligible_us(record));
}

std::string_view barring_flag(const CaseRecord& record) {
  for (const std::string_view flag : {"disturbed", "uncalibrated"}) {
    if (has_flag(record, flag)) return flag;
  }
  return "";
}

TimeRatio compare_cases(const CaseRecord& baseline, const CaseRecord& other, bool same_method) {
  const std::vector<double> before = compared_repetitions(baseline);
  const std::vector<double> after = compared_repetitions(other);
  TimeRatio ratio = compare_times({compared_us(baseline), before}, {compared_us(other), after});
  ratio.barred = same_method ? barring_flag(baseline) : "timed by another method";
  if (ratio.barred.empty()) ratio.barred = barring_flag(other);
  if (!ratio.barred.empty()) ratio.verdict = Verdict::kCantTell;
  return ratio;
}

}  // namespace glclbench
