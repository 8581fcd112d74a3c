#include "bench/measuring/run/figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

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
  if (!record.render_time_us || !record.cost_us) return false;
  std::vector<double> gaps_us;
  for (const double cost_us : record.repetition_costs_us) {
    gaps_us.push_back(std::pow(cost_us - *record.cost_us, 2));
  }
  const double scatter_us =
      std::sqrt(std::accumulate(gaps_us.begin(), gaps_us.end(), 0.0) / std::ssize(gaps_us));
  return std::max(scatter_us, doubt_us) > std::max(kNoisy * *record.cost_us, kNoisyCostUs);
}

}  // namespace

void fill_figures(CaseRecord& record, std::span<const Repetition> repetitions) {
  const auto median_of = [&](double Repetition::*figure) {
    std::vector<double> values;
    for (const Repetition& repetition : repetitions) values.push_back(repetition.*figure);
    return median(values);
  };
  const auto mostly = [&](const auto& test) {
    return 2 * std::count_if(repetitions.begin(), repetitions.end(), test) >
           std::ssize(repetitions);
  };
  std::vector<double> samples, renders_us;
  std::vector<Stages> stages;
  std::set<std::string> ways;
  for (const Repetition& repetition : repetitions) {
    samples.insert(samples.end(), repetition.samples_us.begin(), repetition.samples_us.end());
    if (!repetition.stages_us.empty()) stages.push_back(repetition.stages_us);
    if (!repetition.tuned.empty()) ways.insert(repetition.tuned);
    record.repetition_medians_us.push_back(repetition.figure_us);
    if (repetition.cost_us) record.repetition_costs_us.push_back(*repetition.cost_us);
    if (repetition.render_us) renders_us.push_back(*repetition.render_us);
    if (!repetition.pinning.empty()) record.pinning = repetition.pinning;
    if (!repetition.detour.empty()) record.detour = repetition.detour;
    if (!repetition.disturbance.empty()) record.disturbance = repetition.disturbance;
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

  record.answer_us = median_of(&Repetition::answer_us);
  record.cpu_us = median_of(&Repetition::cpu_us);
  record.setup_us = median_of(&Repetition::setup_us);
  record.first_frame_us = median_of(&Repetition::first_frame_us);
  if (record.depth) record.added_latency_us = median_of(&Repetition::added_latency_us);
  if (!renders_us.empty()) record.render_us = median(renders_us);
  if (!record.repetition_costs_us.empty()) record.cost_us = median(record.repetition_costs_us);
  if (!stages.empty()) record.stages_us = median_stages(stages);
  record.answer = repetitions.front().answer;
  for (const Repetition& one : repetitions) {
    if (!record.sync || mostly([&](const Repetition& other) { return other.sync == one.sync; })) {
      record.sync = one.sync;
    }
  }
  if (!ways.empty()) record.tuned = fmt::format("{}", fmt::join(ways, ","));

  // With few repetitions the interval is wide whatever the noise, so their own spread decides.
  const bool scattered = interval && std::sqrt(log_variance(record.repetition_medians_us)) > kNoisy;
  if (scattered || mostly(imprecise) || cost_is_noisy(record, median_of(&Repetition::doubt_us))) {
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
