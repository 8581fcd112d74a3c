#include "bench/results/analysis/conclusion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/analysis/conversions.hpp"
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
  return listed(transformed(cases, [](const CaseRecord* record) { return route_name(*record); }));
}

// How `a` stands against `b`: "1.43× faster". Costs near zero have no ratio: "120 µs less".
std::string margin(const CaseRecord& a, const CaseRecord& b) {
  if (!ranks_by_cost(a)) return margin_text(ranked_us(b) / ranked_us(a));
  const double saved = ranked_us(b) - ranked_us(a);
  return duration_text(std::fabs(saved)) + (saved >= 0 ? " less" : " more");
}

// `best` is one of the size's leaders.
ConclusionRow row_of(const SizeFinding& size, const CaseRecord& best) {
  ConclusionRow row{size_name(size), route_name(best), duration_text(ranked_us(best))};
  if (const auto after_us = answer_after_us(best); after_us && ranks_by_cost(best)) {
    row.answer = duration_text(*after_us);
  }
  if (best.held_us) row.held = duration_text(*best.held_us);
  CaseList level = size.leaders;
  std::erase(level, &best);
  row.ties = level.size();
  if (!level.empty()) {
    row.lead = "too close to call with " + names_of(level);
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

ConclusionRow stretch_row(const Findings& findings, const Stretch& stretch) {
  const SizeFinding& size = findings.sizes[stretch.last];
  const auto winner = std::ranges::find_if(size.leaders, [&](const auto* leader) {
    return route_name(*leader) == stretch.winners.front();
  });
  ConclusionRow row = row_of(size, **winner);
  if (stretch.first < stretch.last) row.size.insert(0, "≤");
  return row;
}

std::string question_of(const Series& series) {
  const std::string way = at_default(axis_of(&Case::direction), series) ? "one way" : "round trip";
  if (series.mode == "latency")
    return fmt::format("Idle GPU, latency, {}: how long one frame takes.", way);
  if (series.paced()) {
    return fmt::format(
        "Paced at {} frames a second, {}: how much a route delays the answer, after {}.",
        series.fps.value_or(0), way,
        series.render_time_us ? duration_text(*series.render_time_us) + " of rendering"
                              : "the rendering");
  }
  std::string depth = counted(series.frames_in_flight(), "frame") + " in flight";
  if (series.batch) depth += fmt::format(", in batches of {}", *series.batch);
  if (!series.throughput()) {
    return fmt::format("In {} mode, {}: the median time, with {} and {} of rendering.",
                       printable(series.mode), way, depth,
                       duration_text(series.render_time_us.value_or(0)));
  }
  if (!ranks_by_cost(series)) {
    return fmt::format("Idle GPU, throughput, {}: the time from frame to frame, with {}.", way,
                       depth);
  }
  return fmt::format("Busy GPU, {}: what a route adds to {} of rendering, with {}.", way,
                     duration_text(*series.render_time_us), depth);
}

// "striped is the fastest OpenCL route from 256×256 to 4096×4096", without the full stop.
std::string stretch_clause(const Findings& findings, const Stretch& stretch) {
  const std::string span = size_span(findings, stretch.first, stretch.last);
  const std::string winners = listed(stretch.winners);
  const std::string best =
      ranks_by_cost(findings.series) ? "cheapest OpenCL route" : "fastest OpenCL route";
  if (stretch.winners.size() > 1) {
    return fmt::format("{} are the {}s {}, too close to call", winners, best, span);
  }
  bool tied = false, alone = true;
  for (std::size_t i = stretch.first; i <= stretch.last; ++i) {
    tied |= findings.sizes[i].leaders.size() > 1;
    alone &= !findings.sizes[i].next;
  }
  if (tied) return fmt::format("{} is the {}, or level with it, {}", winners, best, span);
  return fmt::format("{} is the {} {}", winners, alone ? "only OpenCL route measured" : best, span);
}

std::vector<std::string> disturbed_sizes(const Findings& findings) {
  std::vector<std::string> sizes;
  for (const SizeFinding& size : findings.sizes) {
    if (size.disturbed) sizes.push_back(size_name(size));
  }
  return sizes;
}

std::string headline_of(const Findings& findings) {
  if (findings.sizes.empty()) return "Nothing was measured.";
  const bool disturbed = !disturbed_sizes(findings).empty();
  if (findings.stretches.empty()) {
    return disturbed ? "No winner: the run was disturbed."
                     : "No route to a single OpenCL device was measured.";
  }
  std::string text = (disturbed ? "Where the run was not disturbed, " : "") +
                     stretch_clause(findings, findings.stretches.front()) + ".";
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
    times.push_back(duration_text(ranked_us(*size.baseline)) + " at " + size_name(size));
  }
  if (times.empty()) return;
  notes.push_back(fmt::format("Without OpenCL, {} {} {}.", name,
                              ranks_by_cost(findings.series) ? "adds" : "takes", listed(times)));
}

void note_flagged_leaders(const Findings& findings, std::string_view flag,
                          fmt::format_string<std::string> note, std::vector<std::string>& notes) {
  std::vector<std::string> flagged;
  for (const SizeFinding& size : findings.sizes) {
    for (const CaseRecord* leader : size.leaders) {
      if (has_flag(*leader, flag))
        flagged.push_back(route_name(*leader) + " at " + size_name(size));
    }
  }
  if (!flagged.empty()) notes.push_back(fmt::format(note, listed(flagged)));
}

void note_late_leaders(const Findings& findings, std::vector<std::string>& notes) {
  std::vector<std::string> late;
  for (const SizeFinding& size : findings.sizes) {
    for (const CaseRecord* leader : size.leaders) {
      if (leader->late_share.value_or(0) == 0) continue;
      late.push_back(fmt::format("{} of {}'s at {}", share_text(*leader->late_share),
                                 route_name(*leader), size_name(size)));
    }
  }
  if (!late.empty()) notes.push_back(fmt::format("Answers after the next tick: {}.", listed(late)));
}

std::string budget_clause(const SizeFinding& size) {
  // Sorted by name, so that a change of rank alone does not start a new sentence.
  const auto by_name = [](CaseList cases) {
    std::ranges::stable_sort(cases, {}, &CaseRecord::strategy);
    return names_of(cases);
  };
  if (size.disturbed) return "not judged";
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
    notes.push_back(fmt::format("Budget of {}{} at p95, {}: {}.",
                                duration_text(*findings.budget_us),
                                ranks_by_cost(findings.series) ? " for a frame's answer" : "",
                                size_span(findings, first, end - 1), clause));
  }
}

std::string split_note(const Results& results, const SizeFinding& size,
                       const SplitFinding& finding) {
  const CaseRecord& split = *finding.split;
  const std::string opening = fmt::format(
      "At {}, {} ({}{})", size_name(size), route_name(split),
      split.split_rows ? "rows " + *split.split_rows + "; " : "", duration_text(ranked_us(split)));
  if (!finding.single) return opening + " has no single-device time to be compared with.";
  const CaseRecord& single = *finding.single;
  const int device = single.cl_device.value_or(0);
  const DeviceRecord* record = DeviceIndex(results.devices).cl(device);
  const std::string name =
      record != nullptr ? printable(record->name) : fmt::format("device {}", device);
  const std::string rival = fmt::format("the best single device, CL {} {} ({})", device, name,
                                        duration_text(ranked_us(single)));
  if (too_close_to_call(split, single)) {
    return fmt::format("{} is too close to call with {}.", opening, rival);
  }
  return fmt::format("{} {} {}: {}.", opening,
                     ranked_us(split) < ranked_us(single) ? "beat" : "did not beat", rival,
                     margin(split, single));
}

}  // namespace

AxisMembers question_axes() {
  return {&Case::mode,      &Case::depth, &Case::render_time_us,
          &Case::direction, &Case::fps,   &Case::batch};
}

Conclusion conclusion_of(const Results& results, const Findings& findings) {
  Conclusion conclusion{question_of(findings.series), headline_of(findings)};
  for (const SizeFinding& size : findings.sizes) {
    if (size.leaders.empty()) continue;
    conclusion.rows.push_back(row_of(size, *size.leaders.front()));
    if (size.baseline) conclusion.baseline_name = route_name(*size.baseline);
  }
  for (const Stretch& stretch : findings.stretches)
    conclusion.stretches.push_back(stretch_row(findings, stretch));
  if (const auto sizes = disturbed_sizes(findings); !sizes.empty() && !findings.stretches.empty()) {
    conclusion.notes.push_back(
        fmt::format("No winner at {}: the run was disturbed.", listed(sizes)));
  }
  note_flagged_leaders(findings, "suspect",
                       "Suspect, as clearly faster than the machine's limits allow: {}. Run it "
                       "again before quoting it.",
                       conclusion.notes);
  note_flagged_leaders(findings, "uncalibrated",
                       "Uncalibrated, so measured beside another load than the one named: {}.",
                       conclusion.notes);
  note_late_leaders(findings, conclusion.notes);
  if (const auto note = conversion_note(findings)) conclusion.notes.push_back(*note);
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
