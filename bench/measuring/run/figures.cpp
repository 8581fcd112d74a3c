#include "bench/measuring/run/figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

constexpr double kNoisy = 0.05;
constexpr double kDrift = 0.05;

// The last third of the samples lies clear of the first third, by more than kDrift.
bool drifts(std::span<const double> samples) {
  const std::size_t third = samples.size() / 3;
  if (third < 3) return false;
  const auto early = samples.first(third);
  const auto late = samples.last(third);
  const bool apart =
      quantile(early, 0.75) < quantile(late, 0.25) || quantile(late, 0.75) < quantile(early, 0.25);
  return apart && std::fabs(median(late) / median(early) - 1) > kDrift;
}

bool imprecise(std::span<const double> samples) { return median_precision(samples) > kNoisy; }

}  // namespace

void fill_figures(CaseRecord& record, std::span<const Repetition> repetitions) {
  const auto median_of = [&](double Repetition::*figure) {
    std::vector<double> values;
    for (const Repetition& repetition : repetitions) values.push_back(repetition.*figure);
    return median(values);
  };
  const auto mostly = [&](bool (*test)(std::span<const double>)) {
    const auto count = std::count_if(repetitions.begin(), repetitions.end(),
                                     [&](const Repetition& one) { return test(one.samples_us); });
    return 2 * count > std::ssize(repetitions);
  };
  std::vector<double> samples, renders_us;
  std::vector<Stages> stages;
  std::set<std::string> ways;
  for (const Repetition& repetition : repetitions) {
    samples.insert(samples.end(), repetition.samples_us.begin(), repetition.samples_us.end());
    if (!repetition.stages_us.empty()) stages.push_back(repetition.stages_us);
    if (!repetition.tuned.empty()) ways.insert(repetition.tuned);
    record.repetition_medians_us.push_back(median(repetition.samples_us));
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
  record.sync = repetitions.front().sync;
  if (!ways.empty()) record.tuned = fmt::format("{}", fmt::join(ways, ","));

  // With few repetitions the interval is wide whatever the noise, so their own spread decides.
  const bool scattered = interval && std::sqrt(log_variance(record.repetition_medians_us)) > kNoisy;
  if (scattered || mostly(imprecise)) record.flags.emplace_back("noisy");
  if (mostly(drifts)) record.flags.emplace_back("drifting");
  if (record.disturbance) record.flags.emplace_back("disturbed");
}

}  // namespace glclbench
