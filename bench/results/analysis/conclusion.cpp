#include "bench/results/analysis/conclusion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

std::string size_name(const SizeFinding& size) { return dimensions_text(size.width, size.height); }

std::string size_span(const Findings& findings, std::size_t first, std::size_t last) {
  if (first == last) return "at " + size_name(findings.sizes[first]);
  return fmt::format("from {} to {}", size_name(findings.sizes[first]),
                     size_name(findings.sizes[last]));
}

std::string names_of(const CaseList& cases) {
  std::vector<std::string> names;
  for (const CaseRecord* record : cases) names.push_back(route_name(*record));
  return listed(names);
}

// How `a` stands against `b`: "1.43× faster".
std::string margin(const CaseRecord& a, const CaseRecord& b) {
  const double ratio = *b.median_us / *a.median_us;
  return ratio >= 1 ? figure_text(ratio) + "× faster" : figure_text(1 / ratio) + "× slower";
}

ConclusionRow row_of(const SizeFinding& size) {
  const CaseRecord& best = *size.leaders.front();
  ConclusionRow row{size_name(size), route_name(best), duration_text(*best.median_us)};
  if (size.leaders.size() > 1) {
    row.lead = "too close to call with " + names_of({size.leaders.begin() + 1, size.leaders.end()});
  } else if (size.next) {
    row.lead = margin(best, *size.next) + " than " + route_name(*size.next);
  } else {
    row.lead = "the only route measured";
  }
  if (size.baseline) {
    row.baseline = too_close_to_call(best, *size.baseline) ? "too close to call"
                                                           : margin(best, *size.baseline);
  }
  return row;
}

// "striped is the fastest OpenCL route from 256×256 to 4096×4096", without the full stop.
std::string stretch_clause(const Findings& findings, const Stretch& stretch) {
  const std::string span = size_span(findings, stretch.first, stretch.last);
  const std::string winners = listed(stretch.winners);
  if (stretch.winners.size() > 1) {
    return fmt::format("{} are the fastest OpenCL routes {}, too close to call", winners, span);
  }
  bool tied = false, alone = true;
  for (std::size_t i = stretch.first; i <= stretch.last; ++i) {
    tied |= findings.sizes[i].leaders.size() > 1;
    alone &= !findings.sizes[i].next;
  }
  if (tied)
    return fmt::format("{} is the fastest OpenCL route, or level with it, {}", winners, span);
  return fmt::format("{} is the {} {}", winners,
                     alone ? "only OpenCL route measured" : "fastest OpenCL route", span);
}

std::string headline_of(const Findings& findings) {
  if (findings.sizes.empty()) return "Nothing was measured.";
  if (findings.stretches.empty()) return "No route to a single OpenCL device was measured.";
  std::string text = stretch_clause(findings, findings.stretches.front()) + ".";
  for (std::size_t i = 1; i < findings.stretches.size(); ++i) {
    const Stretch& stretch = findings.stretches[i];
    text += fmt::format(" At {} the winner changes to {}", size_name(findings.sizes[stretch.first]),
                        listed(stretch.winners));
    if (stretch.winners.size() > 1) text += " (too close to call)";
    if (stretch.by_default) {
      text += ", with no time there for " + listed(findings.stretches[i - 1].winners);
    }
    text += ".";
  }
  return text;
}

void note_lone_baselines(const Findings& findings, std::vector<std::string>& notes) {
  std::vector<std::string> times;
  std::string name;
  for (const SizeFinding& size : findings.sizes) {
    if (!size.baseline || !size.leaders.empty()) continue;
    name = route_name(*size.baseline);
    times.push_back(duration_text(*size.baseline->median_us) + " at " + size_name(size));
  }
  if (times.empty()) return;
  notes.push_back(fmt::format("Without OpenCL, {} takes {}.", name, listed(times)));
}

void note_suspect_leaders(const Findings& findings, std::vector<std::string>& notes) {
  std::vector<std::string> suspects;
  for (const SizeFinding& size : findings.sizes) {
    for (const CaseRecord* leader : size.leaders) {
      if (std::count(leader->flags.begin(), leader->flags.end(), "suspect") > 0)
        suspects.push_back(route_name(*leader) + " at " + size_name(size));
    }
  }
  if (suspects.empty()) return;
  notes.push_back(
      fmt::format("Suspect, as clearly faster than the machine's limits allow: {}. Run it again "
                  "before quoting it.",
                  listed(suspects)));
}

std::string budget_clause(const SizeFinding& size) {
  // Sorted by name, so that a change of rank alone does not start a new sentence.
  const auto by_name = [](CaseList cases) {
    std::stable_sort(cases.begin(), cases.end(), [](const CaseRecord* a, const CaseRecord* b) {
      return a->strategy < b->strategy;
    });
    return names_of(cases);
  };
  if (size.within_budget.empty()) return "nothing fits";
  if (size.over_budget.empty()) return "everything measured fits";
  if (size.over_budget.size() < size.within_budget.size()) {
    return fmt::format("everything fits but {}", by_name(size.over_budget));
  }
  return fmt::format("only {} {}", by_name(size.within_budget),
                     size.within_budget.size() == 1 ? "fits" : "fit");
}

void note_budget(const Findings& findings, std::vector<std::string>& notes) {
  for (std::size_t first = 0, end = 0; first < findings.sizes.size(); first = end) {
    const std::string clause = budget_clause(findings.sizes[first]);
    while (end < findings.sizes.size() && budget_clause(findings.sizes[end]) == clause) ++end;
    notes.push_back(fmt::format("Budget of {} at p95, {}: {}.", duration_text(*findings.budget_us),
                                size_span(findings, first, end - 1), clause));
  }
}

std::string split_note(const Results& results, const SizeFinding& size,
                       const SplitFinding& finding) {
  const CaseRecord& split = *finding.split;
  const std::string opening = fmt::format(
      "At {}, {} ({}{})", size_name(size), route_name(split),
      split.split_rows ? "rows " + *split.split_rows + "; " : "", duration_text(*split.median_us));
  if (!finding.single) return opening + " has no single-device time to be compared with.";
  const CaseRecord& single = *finding.single;
  const int device = single.cl_device.value_or(0);
  const std::string rival =
      fmt::format("the best single device, CL {} {} ({})", device,
                  device_name(results, "cl", device), duration_text(*single.median_us));
  if (too_close_to_call(split, single)) {
    return fmt::format("{} is too close to call with {}.", opening, rival);
  }
  return fmt::format("{} {} {}: {}.", opening,
                     split.median_us < single.median_us ? "beat" : "did not beat", rival,
                     margin(split, single));
}

}  // namespace

Conclusion conclusion_of(const Results& results, const Findings& findings) {
  Conclusion conclusion{headline_of(findings)};
  for (const SizeFinding& size : findings.sizes) {
    if (size.leaders.empty()) continue;
    conclusion.rows.push_back(row_of(size));
    if (size.baseline) conclusion.baseline_name = route_name(*size.baseline);
  }
  note_suspect_leaders(findings, conclusion.notes);
  note_lone_baselines(findings, conclusion.notes);
  if (findings.budget_us) note_budget(findings, conclusion.notes);
  for (const SizeFinding& size : findings.sizes) {
    for (const SplitFinding& split : size.splits) {
      conclusion.notes.push_back(split_note(results, size, split));
    }
  }
  if (findings.repetitions > 0 && findings.repetitions < kTrustedRepetitions) {
    conclusion.caution = fmt::format(
        "This is a first look: {} cannot show how much times vary between runs, so anything "
        "within about 10% counts as too close to call. Use --benchmark_repetitions=5 to be sure.",
        findings.repetitions == 1 ? "one repetition" : "two repetitions");
  }
  return conclusion;
}

}  // namespace glclbench
