#include "bench/results/analysis/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bench/results/analysis/wording.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

// Medians of two processes have been seen to differ by 10% with nothing changed.
constexpr double kAssumedNoise = 0.05;

Interval repetition_range(const CaseRecord& record) {
  const double middle = ranked_us(record), slack = negligible_us(record) / 2;
  const std::vector<double>& times = ranked_repetitions(record);
  const double reach = times.size() < kTrustedRepetitions ? kAssumedNoise * std::fabs(middle) : 0;
  Interval range{middle - reach, middle + reach};
  for (const double time : times) range = {std::min(range.low, time), std::max(range.high, time)};
  return {range.low - slack, range.high + slack};
}

// What a split case shares with the single-device cases that it has to beat.
auto split_key(const CaseRecord& record) {
  return std::tuple(record.gl_device, context_text(record), without(record, {&Case::split}));
}
using BestSingles = std::map<decltype(split_key({})), const CaseRecord*>;

BestSingles best_singles(const Results& results) {
  BestSingles singles;
  for (const CaseRecord& record : results.cases) {
    if (!is_measured(record) || !is_route(record) || is_disturbed(record)) continue;
    const CaseRecord*& best = singles[split_key(record)];
    if (best == nullptr || rank_of(&record) < rank_of(best)) best = &record;
  }
  return singles;
}

// On a busy GPU a route can keep the frame rate, and yet answer many frames late. Files from before
// `answer_p95_us` have only the median.
double budgeted_us(const CaseRecord& record) {
  const double frame_us = record.p95_us.value_or(*record.median_us);
  if (!ranks_by_cost(record)) return frame_us;
  return std::max(frame_us, record.answer_p95_us.value_or(record.answer_us.value_or(0)));
}

SizeFinding judge_size(const SizeGroup& group, const BestSingles& singles,
                       std::optional<double> budget_us) {
  SizeFinding finding{group.width, group.height};
  // A disturbed case that looks slow may be the true winner.
  finding.disturbed =
      std::ranges::any_of(group.cases, [](auto* record) { return is_disturbed(*record); });
  if (finding.disturbed) return finding;
  for (const CaseRecord* record : group.cases) {
    if (!is_measured(*record)) break;
    if (budget_us) {
      (budgeted_us(*record) <= *budget_us ? finding.within_budget : finding.over_budget)
          .push_back(record);
    }
    if (record->split) {
      const auto single = singles.find(split_key(*record));
      finding.splits.push_back({record, single != singles.end() ? single->second : nullptr});
    } else if (!record->uses_opencl) {
      if (!finding.baseline) finding.baseline = record;
    } else if (finding.leaders.empty() || too_close_to_call(*finding.leaders.front(), *record)) {
      finding.leaders.push_back(record);
    } else if (!finding.next) {
      finding.next = record;
    }
  }
  return finding;
}

// Those of the strategies that have a measured route among the cases.
std::vector<std::string> measured_among(std::vector<std::string> strategies,
                                        const CaseList& cases) {
  std::erase_if(strategies, [&](const std::string& strategy) {
    return std::ranges::none_of(cases, [&](const CaseRecord* record) {
      return route_name(*record) == strategy && is_route(*record) && is_measured(*record);
    });
  });
  return strategies;
}

// Takes the newest of the findings' sizes, which came from `group`, into the stretches.
void extend_stretches(Findings& findings, const SizeGroup& group) {
  const std::size_t index = findings.sizes.size() - 1;
  const CaseList& leaders = findings.sizes.back().leaders;
  if (leaders.empty()) return;
  Stretch fresh{index, index};
  if (!findings.stretches.empty()) {
    Stretch& current = findings.stretches.back();
    std::vector<std::string> still_leading = measured_among(current.winners, leaders);
    if (!still_leading.empty()) {
      current.last = index;
      current.winners = std::move(still_leading);
      return;
    }
    fresh.by_default = measured_among(current.winners, group.cases).empty();
  }
  for (const CaseRecord* leader : leaders) fresh.winners.push_back(route_name(*leader));
  findings.stretches.push_back(std::move(fresh));
}

std::size_t fewest_repetitions(const Series& series) {
  std::size_t fewest = 0;
  for (const SizeGroup& group : series.sizes) {
    for (const CaseRecord* record : group.cases) {
      if (!is_measured(*record)) continue;
      const std::size_t count = std::max<std::size_t>(record->repetition_medians_us.size(), 1);
      if (fewest == 0 || count < fewest) fewest = count;
    }
  }
  return fewest;
}

}  // namespace

bool too_close_to_call(const CaseRecord& a, const CaseRecord& b) {
  const Interval first = repetition_range(a);
  const Interval second = repetition_range(b);
  return first.low <= second.high && second.low <= first.high;
}

std::vector<Findings> findings_of(const Results& results, std::optional<double> budget_us) {
  const BestSingles singles = best_singles(results);
  std::vector<Findings> all;
  for (Series& series : series_of(results)) {
    Findings findings{.series = std::move(series), .budget_us = budget_us};
    findings.repetitions = fewest_repetitions(findings.series);
    for (const SizeGroup& group : findings.series.sizes) {
      if (!is_measured(*group.cases.front())) continue;
      findings.sizes.push_back(judge_size(group, singles, budget_us));
      extend_stretches(findings, group);
    }
    all.push_back(std::move(findings));
  }
  return all;
}

}  // namespace glclbench
