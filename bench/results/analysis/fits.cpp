#include "bench/results/analysis/fits.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/series.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/statistics.hpp"
#include "strategies/limit.hpp"
#include "strategies/stage.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kFewestSizes = 3;
// Points that fall on a line by chance must not pass for exact: no median is better than this.
constexpr double kSmallestRelativeError = 0.005;
// Just under one, so that a route which copies the frame once at full speed counts as copying.
constexpr double kOneCopy = 0.9;

struct FitPoint {
  double megabytes = 0, time_us = 0, weight = 0;
};

struct FitLine {
  double fixed = 0, slope = 0;
  double scatter = 0;   // the weighted variance of the points around the line
  double leverage = 0;  // the slope's variance is a point's variance over this
};

bool has_enough_sizes(const std::vector<FitPoint>& points) {
  std::set<double> sizes;
  for (const FitPoint& point : points) sizes.insert(point.megabytes);
  return sizes.size() >= kFewestSizes;
}

// Weighted least squares with neither coefficient negative.
FitLine fit_line(const std::vector<FitPoint>& points) {
  double w = 0, wx = 0, wy = 0, wxx = 0, wxy = 0;
  for (const auto& [x, y, weight] : points) {
    w += weight;
    wx += weight * x;
    wy += weight * y;
    wxx += weight * x * x;
    wxy += weight * x * y;
  }
  FitLine line;
  double covariance = 0;
  for (const auto& [x, y, weight] : points) {
    line.leverage += weight * (x - wx / w) * (x - wx / w);
    covariance += weight * (x - wx / w) * (y - wy / w);
  }
  line.slope = line.leverage > 0 ? std::max(covariance / line.leverage, 0.0) : 0;
  line.fixed = (wy - line.slope * wx) / w;
  if (line.fixed < 0) {
    line.fixed = 0;
    line.slope = wxy / wxx;
  }
  for (const auto& [x, y, weight] : points) {
    line.scatter += weight * std::pow(y - line.fixed - line.slope * x, 2);
  }
  line.scatter /= static_cast<double>(points.size() - 2);
  return line;
}

// Noise grows with the time, so errors are relative. Unweighted, the largest frame's noise would
// swamp the fixed cost.
FitPoint point_at(const CaseRecord& record, double time_us) {
  const double megabytes = static_cast<double>(record.frame_bytes) / 1e6;
  return {megabytes, time_us, 1 / (*record.median_us * *record.median_us)};
}

// Fitted at the route's own sizes and weights: caches bend these curves, and only slopes taken
// over the same stretch can be subtracted.
std::optional<double> limit_slope(const CaseList& cases, const LimitIndex& limits, Limit kind) {
  std::vector<FitPoint> points;
  for (const CaseRecord* record : cases) {
    if (const LimitRecord* limit = limits.find(*record, std::string(info_of(kind).name))) {
      points.push_back(point_at(*record, limit->median_us));
    }
  }
  if (!has_enough_sizes(points)) return std::nullopt;
  return fit_line(points).slope;
}

// The mean relative variance of the cases' medians, as their repetitions show it.
double repetition_variance(const CaseList& cases) {
  double sum = 0;
  for (const CaseRecord* record : cases) {
    const std::vector<double>& times = record->repetition_medians_us;
    if (times.size() < 2 || std::ranges::min(times) <= 0) continue;
    sum += log_moments(times).variance / static_cast<double>(times.size());
  }
  return sum / static_cast<double>(cases.size());
}

// A large fixed cost can hide a copy on the device from the slope, but not from the stages.
bool has_copying_stage(const CaseRecord& record) {
  return std::ranges::any_of(record.stages_us, [](const auto& stage) {
    const std::optional<Stage> known = stage_named(stage.first);
    return known && info_of(*known).copies;
  });
}

// The floor has the kernel on the cases' own clock, with the caches as rendering leaves them.
std::optional<double> kernel_slope(const CaseList& cases, const LimitIndex& limits) {
  if (!cases.front()->uses_opencl) return limit_slope(cases, limits, Limit::kKernelGl);
  const std::optional<double> in_floor = limit_slope(cases, limits, Limit::kFloor);
  return in_floor ? in_floor : limit_slope(cases, limits, Limit::kKernelBuffer);
}

std::optional<bool> judge_zero_copy(const FitRecord& fit, const FitLine& line,
                                    const CaseList& cases) {
  if (has_copying_stage(*cases.front())) return false;
  if (!fit.kernel_us_per_mb || fit.copy_us_per_mb.value_or(0) <= 0) return std::nullopt;
  const double variance = std::max(
      {line.scatter, repetition_variance(cases), kSmallestRelativeError * kSmallestRelativeError});
  const double doubt = 2 * std::sqrt(variance / line.leverage);
  const double excess = fit.us_per_mb - *fit.kernel_us_per_mb;
  const double copy = kOneCopy * *fit.copy_us_per_mb;
  if (excess - doubt > copy) return false;
  // Between two devices the bus can be faster than a copy on the slower of them.
  if (excess + doubt < copy && !cases.front()->cross_device) return true;
  return std::nullopt;
}

}  // namespace

std::vector<FitRecord> fit_costs(const Results& results) {
  const AxisMembers sizes = axes_in_role(Axis::kSize);
  InOrder<std::pair<int, Case>, CaseList> groups;
  for (const CaseRecord& record : results.cases) {
    if (!is_measured(record) || record.split || record.mode != Case().mode || is_disturbed(record))
      continue;
    groups[{record.pair, without(record, sizes)}].push_back(&record);
  }

  const LimitIndex limits(results);
  std::vector<FitRecord> fits;
  for (const auto& [key, cases] : groups) {
    const auto points =
        transformed(cases, [](auto* one) { return point_at(*one, *one->median_us); });
    if (!has_enough_sizes(points)) continue;
    const FitLine line = fit_line(points);
    const CaseRecord& first = *cases.front();
    FitRecord fit{without(first, sizes), first.pair, static_cast<int>(cases.size()), line.fixed,
                  line.slope};
    fit.kernel_us_per_mb = kernel_slope(cases, limits);
    fit.copy_us_per_mb = limit_slope(cases, limits, Limit::kDeviceCopy);
    fit.zero_copy = judge_zero_copy(fit, line, cases);
    fits.push_back(std::move(fit));
  }
  return fits;
}

}  // namespace glclbench
