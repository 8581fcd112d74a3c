// The end of the summary: what the workloads found, the winners, and what to do next.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/coverage.hpp"
#include "bench/results/analysis/stages.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMostExamples = 3;
// What leaves a brief summary within one screen.
constexpr std::size_t kMostBriefRows = 8, kMostBriefNotes = 3;

struct SeriesAnswer {
  const Series* series;
  Conclusion conclusion;
  const Findings* findings;
};

void add_notes(Sheet& sheet, const Summarised& run, std::vector<std::string> notes) {
  if (const std::size_t all = notes.size(); run.brief && all > kMostBriefNotes) {
    notes.resize(kMostBriefNotes);
    notes.back() =
        fmt::format("And {} more notes, which the full summary has.", all - kMostBriefNotes + 1);
  }
  for (const std::string& note : notes) sheet.paragraph("  - ", note);
}

void add_winners_stages(Sheet& sheet, const Summarised& run, const Findings& findings) {
  CaseList winners;
  for (const SizeFinding& size : findings.sizes) {
    if (!size.leaders.empty()) winners.push_back(size.leaders.front());
  }
  if (winners.empty()) return;
  const CaseRecord& winner = *std::ranges::max(
      winners, {}, [](const CaseRecord* record) { return quoting_rank(record->size()); });
  const std::string stages = stages_text(run.results, LimitIndex(run.results), winner);
  if (stages.empty()) return;
  sheet.paragraph(
      "  ", fmt::format("One {} frame of {}, traced alone: {}.",
                        dimensions_text(winner.width, winner.height), route_name(winner), stages));
}

std::string lead_text(const Summarised& run, const ConclusionRow& row) {
  return run.brief && row.ties > 1 ? fmt::format("too close to call with {} others", row.ties)
                                   : row.lead;
}

void add_in_full(Sheet& sheet, const Summarised& run, const SeriesAnswer& answer) {
  const auto& [series, conclusion, findings] = answer;
  sheet.heading(run.placed("Answer for " + case_title(*series), *series));
  sheet.paragraph("  ", conclusion.question);
  sheet.paragraph("  ", conclusion.headline, conclusion.rows.empty() ? Ink::kWarning : Ink::kGood);
  std::vector<SheetRow> rows = {{{"size", "best route", ranks_by_cost(*series) ? "cost" : "median",
                                  "answer", "held", "against " + conclusion.baseline_name, "lead"},
                                 Ink::kFaint}};
  for (const ConclusionRow& row : conclusion.rows) {
    rows.push_back(
        {{row.size, row.route, row.time, row.answer, row.held, row.baseline, lead_text(run, row)}});
  }
  sheet.table("><>>>><", std::move(rows));
  add_winners_stages(sheet, run, *findings);
  add_notes(sheet, run, conclusion.notes);
}

// The axes that tell the series apart, beyond their questions.
std::vector<const Axis*> varying_axes(const std::vector<SeriesAnswer>& answers) {
  const AxisMembers in_question = question_axes();
  std::vector<const Axis*> axes;
  for (const Axis& axis : all_axes()) {
    if (contains(in_question, axis.member)) continue;
    const std::string first = axis_text(axis, *answers.front().series);
    if (std::ranges::any_of(answers, [&](const SeriesAnswer& answer) {
          return axis_text(axis, *answer.series) != first;
        })) {
      axes.push_back(&axis);
    }
  }
  return axes;
}

// The series' values on those axes, without a threshold of 0 and the like.
std::string values_text(const std::vector<const Axis*>& axes, const Case& series) {
  std::vector<std::string> values;
  for (const Axis* axis : axes) {
    const bool named = std::holds_alternative<std::string Case::*>(axis->member);
    if (named || (!at_default(*axis, series) && !axis->in_name.empty()))
      values.push_back(axis_text(*axis, series));
  }
  return joined(values, " ");
}

std::string winners_title(const std::vector<const Axis*>& varying, const Case& first) {
  std::vector<const Axis*> fixed;
  for (const Axis& axis : all_axes()) {
    const bool telling = axis.required() || !at_default(axis, without(first, question_axes()));
    if (axis.role == Axis::kFrames && telling && !contains(varying, &axis)) fixed.push_back(&axis);
  }
  const std::string values = values_text(fixed, first);
  return values.empty() ? "Winners" : "Winners for " + values;
}

void add_winners(Sheet& sheet, const Summarised& run, const std::vector<SeriesAnswer>& answers) {
  const std::vector<const Axis*> axes = varying_axes(answers);
  InOrder<std::string, std::vector<SheetRow>> questions;
  InOrder<std::string, Coverage> notes;
  Coverage whole;
  for (const auto& [series, conclusion, findings] : answers) {
    const std::string pair = run.several_pairs ? pair_title(*series) + ". " : "";
    std::string values = values_text(axes, *series) + foreign_words(*series);
    if (values.starts_with(", ")) values.erase(0, 2);
    std::vector<SheetRow>& rows = questions[pair + conclusion.question];
    for (const ConclusionRow& row : conclusion.stretches)
      rows.push_back(
          {{values, row.size, row.route, row.time, row.answer, row.held, lead_text(run, row)}});
    if (conclusion.stretches.empty())
      rows.push_back({{values, "", "-", "", "", "", conclusion.headline}, Ink::kWarning});
    whole.add(*series);
    for (const std::string& note : conclusion.notes) notes[pair + note].add(*series);
  }
  std::vector<SheetRow> table = {
      {{"", "size", "best route", "time", "answer", "held", "lead"}, Ink::kFaint}};
  // Each question gets its share of a brief table.
  const std::size_t most =
      run.brief ? std::max<std::size_t>(kMostBriefRows / questions.size(), 2) - 1 : SIZE_MAX;
  std::size_t left_out = 0;
  for (const auto& [question, rows] : questions) {
    const bool full = run.brief && table.size() > kMostBriefRows;
    const std::size_t shown = full ? 0 : std::min(most, rows.size());
    if (!full) table.push_back({{question}, Ink::kBold, true});
    std::copy_n(rows.begin(), shown, std::back_inserter(table));
    left_out += rows.size() - shown;
  }
  sheet.heading(winners_title(axes, *answers.front().series));
  sheet.table("<><>>><", std::move(table), 1, 2);
  if (left_out > 0) {
    sheet.paragraph("  ", fmt::format("And {} more, which the full summary lists.", left_out),
                    Ink::kFaint);
  }
  add_notes(sheet, run, transformed(notes, [&](const auto& note) {
              return note.first + note.second.part_of(whole);
            }));
}

void add_next_steps(Sheet& sheet, const Summarised& run) {
  std::vector<std::string> examples;
  for (const Findings& findings : run.findings) {
    for (const Stretch& stretch : findings.stretches) {
      for (const std::string& winner : stretch.winners) {
        const StrategyRecord* strategy = entry_named(run.results.strategies, winner);
        if (strategy != nullptr && strategy->example) examples.push_back(*strategy->example);
      }
    }
  }
  examples = commonest_first(examples);
  if (examples.size() > kMostExamples) examples.resize(kMostExamples);
  if (!run.brief || !examples.empty()) sheet.gap();
  for (const std::string& example : examples) {
    sheet.paragraph(
        "", fmt::format("A program to copy from: glclbench example {}", shell_word(example)));
  }
  if (run.brief) return;
  sheet.paragraph("",
                  "An application that waits for each frame: --preset default. One that renders "
                  "flat out: --preset app. One paced by a display or a camera: --preset vsync.");
}

std::string answer_text(const CaseRecord& record, const AnswerRecord& answer) {
  const auto exact = [](double value) { return fmt::format("{:.16g}", value); };
  if (record.kernel) return "the sum of the stored values is " + exact(answer.sum.value_or(0));
  if (answer.changed == 0) return "no difference";
  std::string text = fmt::format("changed {}", answer.changed);
  if (answer.sum) text += ", sum " + exact(*answer.sum);
  if (answer.max) text += ", max " + exact(*answer.max);
  if (const std::optional<BoxRecord>& box = answer.box) {
    text += fmt::format(", within the box from ({}, {}) to ({}, {})", box->left, box->top,
                        box->right, box->bottom);
  }
  return text;
}

}  // namespace

void add_workload_answers(Sheet& sheet, const Summarised& run) {
  InOrder<std::pair<std::string, std::string>, Coverage> answers;  // by workload and text
  std::map<std::string, Coverage> whole;
  for (const Findings& findings : run.findings) {
    for (const SizeGroup& group : findings.series.sizes) {
      const CaseRecord& record = *group.cases.front();
      if (!record.answer || (!record.input && !record.kernel)) continue;
      const std::string text =
          workload_title(findings.series) + ": " + answer_text(record, *record.answer);
      answers[{record.workload, text}].add(record);
      whole[record.workload].add(record);
    }
  }
  if (!whole.empty()) sheet.heading("What the workload found");
  for (const auto& [key, coverage] : answers)
    sheet.paragraph("  ", key.second + coverage.part_of(whole[key.first]));
}

void add_answer(Sheet& sheet, const Summarised& run) {
  std::vector<SeriesAnswer> answers;
  std::string caution;
  for (const Findings& findings : run.findings) {
    if (findings.sizes.empty()) continue;
    answers.push_back({&findings.series, conclusion_of(run.results, findings), &findings});
    if (caution.empty()) caution = answers.back().conclusion.caution;
  }
  if (answers.empty()) return sheet.heading("Nothing was measured.");
  if (run.many_series) {
    add_winners(sheet, run, answers);
  } else {
    for (const SeriesAnswer& answer : answers) add_in_full(sheet, run, answer);
  }
  if (!caution.empty()) {
    sheet.gap();
    sheet.paragraph("", caution, Ink::kWarning);
  }
  add_next_steps(sheet, run);
}

}  // namespace glclbench
