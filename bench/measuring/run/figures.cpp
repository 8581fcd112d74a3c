#include "bench/measuring/run/figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/results/analysis/series.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

constexpr double kNoisy = 0.05;
constexpr double kDrift = 0.05;
constexpr double kNoisyCostUs = 20;  // a smaller doubt is no noise, however small the cost
constexpr double kCalibrated = 0.1;

// The last third of the samples lies clear of the first third, by more than kDrift.
bool drifts(const Repetition& repetition) {
  const std::span<const double> samples = repetition.samples_us;
  const std::size_t third = samples.size() / 3;
  if (third < 3) return false;
  const auto early = samples.first(third);
  const auto late = samples.last(third);
  const bool apart =
      quantile(early, 0.75) < quantile(late, 0.25) || quantile(late, 0.75) < quantile(early, 0.25);
  return apart && std::fabs(median(late) / median(early) - 1) > kDrift;
}

bool imprecise(const Repetition& repetition) {
  return repetition.doubt_us > kNoisy * repetition.figure_us;
}

// Under a load the cost is the figure that counts, and a small share of the frame hides it.
bool cost_is_noisy(const CaseRecord& record, double doubt_us) {
  if (!ranks_by_cost(record) || !record.cost_us) return false;
  std::vector<double> gaps_us;
  for (const double cost_us : record.repetition_costs_us) {
    gaps_us.push_back(std::pow(cost_us - *record.cost_us, 2));
  }
  // The cost is one of the repetitions' own, so only the others tell of the scatter.
  const double others = std::max(1.0, std::ssize(gaps_us) - 1.0);
  const double scatter_us =
      std::sqrt(std::accumulate(gaps_us.begin(), gaps_us.end(), 0.0) / others);
  return std::max(scatter_us, doubt_us) > std::max(kNoisy * *record.cost_us, kNoisyCostUs);
}

// The rules of figure_table.hpp. Each gets the values of the repetitions that have one.
using Numbers = std::vector<std::optional<double>>;
std::vector<double> plain(const Numbers& values) {
  return transformed(values, [](const std::optional<double>& value) { return value.value_or(0); });
}
void merge_median(std::optional<double>& into, const Numbers& values) {
  into = median(plain(values));
}
void merge_most(std::optional<double>& into, const Numbers& values) {
  into = std::ranges::max(values);
}
void merge_mean(std::optional<double>& into, const Numbers& values) {
  const std::vector<double> all = plain(values);
  into = std::accumulate(all.begin(), all.end(), 0.0) / std::ssize(all);
}
void merge_median(Stages& into, const std::vector<Stages>& values) { into = median_stages(values); }
void merge_list(auto& into, const auto& values) {
  std::set<std::string> texts;
  for (const auto& value : values) texts.insert(value.value_or(""));
  into = fmt::format("{}", fmt::join(texts, ","));
}
void merge_usual(auto& into, const auto& values) {
  into = std::ranges::max(values, {},
                          [&](const auto& one) { return std::ranges::count(values, one); });
}
void merge_derived(auto& /*into*/, const auto& /*values*/) {}

template <class Value>
std::vector<Value> given(std::span<const Repetition> repetitions, Value Figures::*figure) {
  std::vector<Value> values;
  for (const Repetition& repetition : repetitions) {
    if (repetition.*figure != Value()) values.push_back(repetition.*figure);
  }
  return values;
}

}  // namespace

void fill_figures(CaseRecord& record, std::span<const Repetition> repetitions) {
#define MERGE(name, type, range, rule)                                         \
  if (const auto values = given(repetitions, &Figures::name); !values.empty()) \
    merge_##rule(record.name, values);
  GLCLBENCH_FIGURES(MERGE)
#undef MERGE
  const auto mostly = [&](const auto& test) {
    return 2 * std::ranges::count_if(repetitions, test) > std::ssize(repetitions);
  };
  std::vector<double> samples, doubts_us;
  for (const Repetition& repetition : repetitions) {
    samples.insert(samples.end(), repetition.samples_us.begin(), repetition.samples_us.end());
    doubts_us.push_back(repetition.doubt_us);
    record.repetition_medians_us.push_back(repetition.figure_us);
    if (repetition.cost_us) record.repetition_costs_us.push_back(*repetition.cost_us);
  }
  const double median_us = median(record.repetition_medians_us);
  record.median_us = median_us;
  const std::optional<Interval> interval = median_interval(record.repetition_medians_us);
  if (interval) {
    record.ci95_low_us = interval->low;
    record.ci95_high_us = interval->high;
  }
  record.p05_us = quantile(samples, 0.05);
  record.p95_us = quantile(samples, 0.95);
  record.gb_per_s = static_cast<double>(record.frame_bytes) / median_us / 1000;
  record.sample_count = samples.size();
  const std::size_t kept = std::min(samples.size(), kMaxStoredSamples);
  for (std::size_t i = 0; i < kept; ++i)
    record.samples_us.push_back(samples[i * samples.size() / kept]);

  // With few repetitions the interval is wide whatever the noise, so their own spread decides.
  const bool scattered =
      interval && std::sqrt(log_moments(record.repetition_medians_us).variance) > kNoisy;
  if (scattered || mostly(imprecise) || cost_is_noisy(record, median(doubts_us))) {
    record.flags.emplace_back("noisy");
  }
  if (mostly(drifts)) record.flags.emplace_back("drifting");
  if (record.render_time_us && record.render_us &&
      std::fabs(*record.render_us / *record.render_time_us - 1) > kCalibrated) {
    record.flags.emplace_back("uncalibrated");
  }
  if (record.disturbance) record.flags.emplace_back("disturbed");
}

}  // namespace glclbench
