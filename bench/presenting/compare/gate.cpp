// What --fail-slower and --strict make of a comparison.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "bench/base/lists.hpp"
#include "bench/presenting/compare/comparison.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// Without an interval, the gate fails a case at this many times the time that it allows.
constexpr double kUnrepeatedMargin = 3;

std::string verdict_line(const GateResult& result) {
  const std::string gate = fmt::format("--fail-slower {}{}", result.asked.percent,
                                       result.asked.strict ? " --strict" : "");
  if (result.outcome == GateResult::kNothingCompared) {
    return gate + " could not be checked: a file has no measured case in common with the baseline.";
  }
  std::vector<std::string> counts;
  if (result.failures > 0) counts.push_back(fmt::format("{} regressed", result.failures));
  if (result.missing > 0) counts.push_back(counted(result.missing, "is", "are") + " missing");
  if (result.not_judged > 0)
    counts.push_back(fmt::format("{} cannot be judged", result.not_judged));
  if (counts.empty()) return gate + " passed.";
  return fmt::format("{} {} of {}, {}.", gate,
                     result.outcome == GateResult::kFailed ? "failed:" : "passed, but",
                     counted(result.cases, "case"), listed(counts));
}

}  // namespace

GateMark gate_mark(const Gate& gate, const CaseRecord& baseline, const CaseRecord& record,
                   const std::optional<TimeRatio>& ratio) {
  if (!ratio) {
    if (is_measured(record)) return GateMark::kPasses;
    if (is_measured(baseline) || (is_failure(record.status) && !is_failure(baseline.status))) {
      return GateMark::kFails;
    }
    return record.status == Status::kUnsupported ? GateMark::kPasses : GateMark::kNotJudged;
  }
  if (!ratio->barred.empty()) return GateMark::kNotJudged;
  // A small cost can triple by chance, so the whole frame has to be longer too.
  const bool far_slower = ratio->ratio > kUnrepeatedMargin * (1 + gate.percent / 100) &&
                          *record.median_us > *baseline.median_us * kSameWithin;
  if (ratio->interval ? ratio->surely_slower_by(gate.percent) : far_slower) return GateMark::kFails;
  return ratio->surely_within(gate.percent) ? GateMark::kPasses : GateMark::kNotJudged;
}

GateResult gate_result(const Gate& gate, const Comparison& comparison) {
  const std::size_t later_files = comparison.files.size() - 1;
  GateResult result{gate, GateResult::kPassed,
                    comparison.files.front().results.cases.size() * later_files};
  std::set<const NamedResults*> compared;
  std::size_t unrepeated = 0, excused = 0;
  std::map<std::string_view, std::size_t> barred;
  for (const ColumnSummary& summary : comparison.summaries) {
    if (summary.compared > 0) compared.insert(comparison.columns[summary.column].file);
    result.failures += summary.gate_failures.size();
    result.not_judged += summary.not_judged.size();
    unrepeated += summary.without_interval;
    for (const auto& [why, cases] : summary.barred) barred[why] += cases;
    excused += std::ranges::count(summary.not_judged, true, &ComparedCell::excused);
  }
  std::set<std::pair<const NamedResults*, const CaseRecord*>> met;
  for (const ComparedRow& row : comparison.rows) {
    for (const auto& [column, cell] : row.cells) {
      if (cell.gate != GateMark::kUngated)
        met.emplace(comparison.columns[column].file, cell.baseline);
    }
  }
  result.missing = result.cases - met.size();
  // A gate must not pass a file that it could not compare at all.
  if (compared.size() < later_files) result.outcome = GateResult::kNothingCompared;
  if (result.failures > 0 || (gate.strict && result.missing + result.not_judged > 0)) {
    result.outcome = GateResult::kFailed;
  }

  result.verdict = verdict_line(result);
  std::vector<std::string> notes = transformed(barred, [](const auto& cause) {
    return fmt::format("{} {}.", counted(cause.second, "case was", "cases were"), cause.first);
  });
  if (excused > 0) {
    notes.push_back(fmt::format(
        "{} slower only as the machine's own limits were, under the same drivers, and cannot be "
        "judged.",
        counted(excused, "case was", "cases were")));
  }
  if (unrepeated > 0) {
    notes.push_back(fmt::format(
        "{} a single repetition, and could count as slower only at {} times the allowed time.",
        counted(unrepeated, "case has", "cases have"), kUnrepeatedMargin));
  }
  if (!comparison.pairs_only_in_baseline.empty()) {
    notes.push_back(fmt::format("Not checked, since only the baseline has it: {}.",
                                fmt::join(comparison.pairs_only_in_baseline, ", ")));
  }
  result.notes = joined(notes, " ");
  return result;
}

}  // namespace glclbench
