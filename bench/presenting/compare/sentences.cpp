// A comparison's findings in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/analysis/coverage.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMostNamed = 3;

// By what tells it from the other column: "B (NVIDIA H200)", "B (new driver)" or "B (b.json)".
std::string column_title(const PairColumn& column, const PairColumn& other) {
  const std::string hardware = column.hardware();
  return fmt::format("{} ({})", column.id,
                     hardware.empty() || hardware == other.hardware() ? column.name : hardware);
}

// "mostly a, b and c (rgba16; 4096×4096)"
std::string where(const CellList& cells, const Coverage& whole) {
  Coverage coverage;
  std::vector<std::string> routes;
  for (const ComparedCell* cell : cells) {
    coverage.add(*cell->record);
    routes.push_back(route_name(*cell->record));
  }
  routes = commonest_first(routes);
  const bool more = routes.size() > kMostNamed;
  if (more) routes.resize(kMostNamed);
  return (more ? "mostly " : "") + listed(routes) + coverage.part_of(whole, kMostNamed);
}

std::string verdict_clause(const ColumnSummary& summary, Verdict verdict, const Coverage& whole) {
  const CellList& cells = summary.called(verdict);
  const auto factor = [](const ComparedCell* cell) {
    const double ratio = cell->ratio.value_or(TimeRatio{}).ratio;
    return std::max(ratio, 1 / ratio);
  };
  const ComparedCell* most = *std::ranges::max_element(cells, {}, factor);
  const std::string extreme =
      fmt::format("{}× ({} at {})", figure_text(factor(most)), route_name(*most->record),
                  dimensions_text(most->record->width, most->record->height));
  const std::string count = fmt::format("{} in {} of {}", name_of(verdict), cells.size(),
                                        counted(summary.compared, "case"));
  if (cells.size() == 1) return fmt::format("{}, by {}", count, extreme);
  return fmt::format("{}, {}, by up to {}", count, where(cells, whole), extreme);
}

// "the mean of the 84 cases that both measured (12 routes at 7 sizes)"
std::string mean_coverage(const ColumnSummary& summary) {
  if (summary.averaged == 1) return "the one case that both measured";
  std::set<std::string> routes;
  std::set<std::pair<int, int>> sizes;
  for (const CellList& cells : summary.verdicts) {
    for (const ComparedCell* cell : cells) {
      if (!cell->ratio || !cell->ratio->barred.empty()) continue;
      routes.insert(route_name(*cell->record));
      sizes.emplace(cell->record->width, cell->record->height);
    }
  }
  return fmt::format("the mean of the {} cases that both measured ({} at {})", summary.averaged,
                     counted(routes.size(), "route"), counted(sizes.size(), "size"));
}

std::string moved_limits_sentence(const ColumnSummary& summary) {
  std::size_t changed = 0, moved = 0;
  bool same_machine = false;
  for (const Verdict verdict : {Verdict::kFaster, Verdict::kSlower}) {
    for (const ComparedCell* cell : summary.called(verdict)) {
      ++changed;
      if (!cell->moved_limit) continue;
      ++moved;
      same_machine = cell->moved_limit->same_machine;
    }
  }
  if (moved == 0) return "";
  return fmt::format(
      " In {} of the {} that changed, the machine's own limits moved as the case did: {}.", moved,
      counted(changed, "case"),
      same_machine ? "its state differed, under the same drivers"
                   : "look for the cause in the machine or its drivers");
}

std::string column_sentence(const Comparison& comparison, const ColumnSummary& summary) {
  const PairColumn& column = comparison.columns[summary.column];
  const PairColumn& baseline = comparison.columns[summary.baseline];
  const std::string own = column_title(column, baseline), other = column_title(baseline, column);
  if (summary.compared == 0) {
    return fmt::format("{} and {} have no measured case in common.", other, own);
  }
  if (!summary.geometric_mean) {
    const auto causes = transformed(summary.barred, [](const auto& cause) { return cause.first; });
    return fmt::format("{} cannot be judged against {}: every case was {}.", own, other,
                       fmt::join(causes, " or "));
  }
  const double mean = *summary.geometric_mean;
  std::string text = fmt::format("Route by route, {} against {}", own, other);
  const bool same_model = column.same_model(baseline);
  if (same_model) {
    text = fmt::format(
        "{} is {} {} overall, in {}", own,
        std::max(mean, 1 / mean) <= kRunShift ? "level with" : margin_text(1 / mean) + " than",
        other, mean_coverage(summary));
  }
  Coverage whole;
  for (const auto& [key, record] : column.cases) whole.add(*record);
  std::vector<std::string> clauses;
  for (const Verdict verdict : {Verdict::kFaster, Verdict::kSlower}) {
    if (!summary.called(verdict).empty())
      clauses.push_back(verdict_clause(summary, verdict, whole));
  }
  if (clauses.empty()) clauses.emplace_back("no single case is clearly faster or slower");
  text += fmt::format(": {}.", fmt::join(clauses, "; "));
  const auto count = [&](std::size_t cases, std::string_view what) {
    if (cases > 0) text += fmt::format(" {} {}.", counted(cases, "case is", "cases are"), what);
  };
  count(summary.no_longer_ok.size(), same_model ? "no longer ok" : "ok only in " + baseline.id);
  count(summary.newly_failing.size(),
        same_model ? "newly failing" : "failing only in " + column.id);
  count(summary.only_in_baseline.size(), "missing");
  for (const auto& [why, cases] : summary.barred) count(cases, fmt::format("left out as {}", why));
  return text + moved_limits_sentence(summary);
}

std::string contest_sentence(const Contest& contest) {
  const auto title = [](const BestRoute& entry) {
    return entry.column->hardware() + (entry.column->emulated ? " (emulated)" : "");
  };
  const BestRoute& first = contest.entries.front();
  const std::string opening =
      fmt::format("{} {} {} with {}", title(first), ranks_by_cost(contest.job) ? "adds" : "takes",
                  duration_text(ranked_us(*first.record)), route_name(*first.record));
  if (contest.entries.size() == 1) {
    return fmt::format("At {}, {}; no other device has a time to compare.", contest_title(contest),
                       opening);
  }
  std::vector<std::string> clauses = {opening};
  for (const BestRoute& entry : std::span(contest.entries).subspan(1)) {
    // Of many, the second and the last; the table has all.
    if (clauses.size() == kMostNamed - 1 && &entry != &contest.entries.back()) continue;
    const std::string standing = standing_text(contest, entry);
    clauses.push_back(
        fmt::format("{} {} {}", title(entry), standing.ends_with("cost") ? "has" : "is", standing));
  }
  return fmt::format("Best route against best at {}: {}.", contest_title(contest),
                     fmt::join(clauses, "; "));
}

std::string spread_sentence(const Comparison& comparison) {
  std::vector<std::pair<const PairColumn*, double>> timed;
  for (const Standing& standing : comparison.ranking) {
    if (standing.overall)
      timed.emplace_back(&comparison.columns[standing.column], standing.overall->ratio);
  }
  if (timed.empty()) return "No two files have a case in common that can be judged.";
  const auto& [first, least] = timed.front();
  const auto& [last, most] = timed.back();
  const std::string files = fmt::format("Of {} files", comparison.files.size());
  if (most / least <= kRunShift) return files + ", those with times are level overall.";
  const auto title = [&](const PairColumn& column, const PairColumn& other) {
    return column.hardware() == other.hardware()
               ? column.name
               : fmt::format("{} ({})", column.name, column.hardware());
  };
  return fmt::format("{}, {} is the fastest overall, and {} the slowest, at {}× its time.", files,
                     title(*first, *last), title(*last, *first), figure_text(most / least));
}

std::string twin_sentence(const PairColumn& column, const Standing& standing) {
  const RelativeTime time = standing.among_twins.value_or(RelativeTime{});
  return fmt::format(
      "{} is slow among its twins: it takes {}× the typical time of the {} runs on {}, and {}× for "
      "{}.",
      column.name, figure_text(time.ratio), standing.twins + 1, column.hardware(),
      figure_text(compared_us(*time.worst) / compared_us(*time.worst_typical)), time.worst->name);
}

}  // namespace

std::vector<std::string> opening_sentences(const Comparison& comparison) {
  std::vector<std::string> sentences = transformed(comparison.contests, contest_sentence);
  if (comparison.files.size() > kMostFilesByCase) {
    if (comparison.one_model) sentences.push_back(spread_sentence(comparison));
    if (sentences.empty()) sentences.emplace_back("No OpenCL route has a time that can be judged.");
  } else {
    for (const ColumnSummary& summary : comparison.summaries) {
      sentences.push_back(column_sentence(comparison, summary));
    }
  }
  for (const Standing& standing : comparison.ranking) {
    if (standing.slow && comparison.files.size() > 2) {
      sentences.push_back(twin_sentence(comparison.columns[standing.column], standing));
    }
  }
  return sentences;
}

std::string contest_title(const Contest& contest) {
  return fmt::format("{} ({})", dimensions_text(contest.job.width, contest.job.height),
                     printable(case_title(contest.job)));
}

std::string moved_limit_text(const MovedLimit& limit) {
  return fmt::format("the machine's limit moved too ({}: {} times as long)", limit.label,
                     ratio_text(limit.ratio));
}

std::string ratio_text(double ratio) {
  return ratio >= 0.1 && ratio < 100 ? fmt::format("{:.3f}", ratio) : fmt::format("{:.3g}", ratio);
}

std::string interval_text(const TimeRatio& ratio) {
  if (!ratio.interval) return "one repetition";
  return fmt::format("{} to {}", ratio_text(ratio.interval->low), ratio_text(ratio.interval->high));
}

std::string grown_stage_text(const Results& results, const CaseRecord& before,
                             const CaseRecord& after) {
  const std::map<std::string, std::optional<double>> old(before.stages_us.begin(),
                                                         before.stages_us.end());
  std::string text;
  double most = 0;
  for (const auto& [name, time] : after.stages_us) {
    // A stage that the route did not have took no time; one that was not timed is unknown.
    const std::optional<double> earlier = old.contains(name) ? old.at(name) : std::optional(0.0);
    if (old.empty() || !time || !earlier || *time - *earlier <= most) continue;
    most = *time - *earlier;
    const StageRecord* stage = entry_named(results.stages, name);
    text = fmt::format("{} grew from {} to {}", stage != nullptr ? stage->label : name,
                       duration_text(*earlier), duration_text(*time));
  }
  return text;
}

}  // namespace glclbench
