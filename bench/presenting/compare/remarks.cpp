// The lists that follow a comparison's tables.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "bench/base/lists.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/records/repeat_command.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();
constexpr std::size_t kMostListed = 10, kMostFaultsListed = 100, kMostWithOneReason = 5;

// Of a list that tells of no fault.
std::size_t most_listed(const Comparison& comparison) {
  return comparison.files.size() > kMostFilesByCase ? 3 : kMostListed;
}

void add_count_of_rest(Sheet& sheet, std::size_t all, std::size_t shown) {
  if (all <= shown) return;
  sheet.paragraph("  - ", fmt::format("and {} more, which --json lists", all - shown), Ink::kFaint);
}

// Equal remarks about several columns are given once: these are the columns' ids for each.
using Remarks = InOrder<std::string, std::vector<std::string>>;

// `columns` is how many the list is about.
void add_list(Sheet& sheet, const std::string& title, const Remarks& remarks, std::size_t columns,
              std::size_t most, Ink ink = Ink::kPlain) {
  if (!remarks.empty()) sheet.heading(title);
  for (const auto& [text, ids] : std::span(remarks.begin(), std::min(most, remarks.size()))) {
    const std::string who = ids.size() == columns && columns > 2 ? "all" : joined(ids, ", ");
    sheet.paragraph("  - ", columns > 1 ? fmt::format("{} (in {})", text, who) : text, ink);
  }
  add_count_of_rest(sheet, remarks.size(), most);
}

// ": crashed (was unsupported), SIGSEGV in acquire"; nothing for a case that is ok.
std::string outcome_text(const ComparedCell& cell) {
  const CaseRecord& record = *cell.record;
  if (record.status == Status::kOk) return "";
  std::string text = fmt::format(": {}", name_of(record.status));
  if (cell.baseline != nullptr && cell.baseline->status != Status::kOk) {
    text += fmt::format(" (was {})", name_of(cell.baseline->status));
  }
  return record.reason ? text + ", " + *record.reason : text;
}

struct SlowerCase {
  const PairColumn* column;
  const CaseRecord *before, *after;
  std::string text;
  bool fails = false;
  double ratio = 1;
  std::optional<MovedLimit> moved_limit;
};

// Those that fail the gate first, and then the worst. Of many files, only those that the gate fails
// or excuses, and the worst case of each that is slow among its twins.
std::vector<SlowerCase> slower_cases(const Comparison& comparison) {
  const bool many = comparison.files.size() > kMostFilesByCase;
  std::vector<SlowerCase> cases;
  for (const ComparedRow& row : comparison.rows) {
    for (const auto& [column, cell] : row.cells) {
      const bool fails = cell.gate == GateMark::kFails;
      if (!cell.ratio) continue;
      if (!fails && !cell.excused && (many || cell.ratio->verdict != Verdict::kSlower)) continue;
      cases.push_back(
          {&comparison.columns[column], cell.baseline, cell.record,
           fmt::format("{}: {} times as long ({}){}", cell.key, ratio_text(cell.ratio->ratio),
                       interval_text(*cell.ratio), fails ? ", which fails the gate" : ""),
           fails, cell.ratio->ratio, cell.moved_limit});
    }
  }
  for (const Standing& standing : comparison.ranking) {
    if (!many || !standing.slow || !standing.among_twins) continue;
    const RelativeTime& time = *standing.among_twins;
    const double ratio = compared_us(*time.worst) / compared_us(*time.worst_typical);
    cases.push_back(
        {&comparison.columns[standing.column], time.worst_typical, time.worst,
         fmt::format("{}: {} times as long as on its twins", time.worst->name, ratio_text(ratio)),
         false, ratio});
  }
  std::ranges::stable_sort(cases, std::greater(), [](const SlowerCase& slower) {
    return std::pair(slower.fails, slower.ratio);
  });
  return cases;
}

void add_slower_cases(Sheet& sheet, const Comparison& comparison) {
  const std::vector<SlowerCase> cases = slower_cases(comparison);
  if (!cases.empty()) sheet.heading("Slower");
  std::size_t shown = 0;
  for (const SlowerCase& slower : cases) {
    if (shown >= (slower.fails ? kMostFaultsListed : kMostListed)) break;
    ++shown;
    const Results& results = slower.column->file->results;
    std::string text = slower.text;
    if (comparison.summaries.size() > 1) text.insert(0, slower.column->id + ", ");
    const std::string stage = grown_stage_text(results, *slower.before, *slower.after);
    if (!stage.empty()) text += "; " + stage;
    if (slower.moved_limit) text += "; " + moved_limit_text(*slower.moved_limit);
    sheet.paragraph("  - ", text, slower.fails ? Ink::kBad : Ink::kPlain);
    sheet.command("    ", repeat_command(results, *slower.after));
  }
  add_count_of_rest(sheet, cases.size(), shown);
}

void add_cells(Sheet& sheet, const Comparison& comparison, const std::string& title,
               CellList ColumnSummary::*cells, std::size_t most, Ink ink = Ink::kPlain) {
  Remarks remarks;
  for (const ColumnSummary& summary : comparison.summaries) {
    const PairColumn& column = comparison.columns[summary.column];
    std::map<std::string, std::vector<std::string>> by_outcome;
    for (const ComparedCell* cell : summary.*cells)
      by_outcome[outcome_text(*cell)].push_back(cell->key);
    for (const auto& [outcome, keys] : by_outcome) {
      if (outcome.empty() || keys.size() <= kMostWithOneReason) {
        for (const std::string& key : keys) add_once(remarks[key + outcome], column.id);
      } else {
        add_once(remarks[fmt::format("{} and {} more{}", keys.front(), keys.size() - 1, outcome)],
                 column.id);
      }
    }
  }
  add_list(sheet, title, remarks, comparison.summaries.size(), most, ink);
}

void add_differences(Sheet& sheet, const Comparison& comparison) {
  const auto or_dash = [](const std::string& text) { return text.empty() ? "-" : text; };
  Remarks missing, differences;
  for (const ColumnSummary& summary : comparison.summaries) {
    const PairColumn& column = comparison.columns[summary.column];
    for (const std::string& key : summary.only_in_baseline) missing[key].push_back(column.id);
    for (const auto& [name, before, after] : summary.differences) {
      differences[fmt::format("{}: {} → {}", name, or_dash(before), or_dash(after))].push_back(
          column.id);
    }
  }
  const std::size_t columns = comparison.summaries.size();
  add_list(sheet, "Missing: only the baseline has them", missing, columns, most_listed(comparison));
  add_list(sheet, "Differences from the baseline", differences, columns, kAll);
  if (!differences.empty()) return;
  sheet.gap();
  sheet.paragraph("", "Devices, drivers, machine, build and settings do not differ.");
}

void add_cautions(Sheet& sheet, const Comparison& comparison) {
  Remarks cautions;
  for (const PairColumn& column : comparison.columns) {
    const ContextRecord& context = column.file->results.context;
    const auto add = [&](const std::string& text) { add_once(cautions[text], column.id); };
    if (column.emulated) {
      add("Emulated: a test double stood in for the driver, so the times say nothing about real "
          "hardware");
    }
    if (!context.complete) add("Stopped before the last repetition");
    for (const auto& [key, record] : column.cases) {
      if (is_disturbed(*record)) add("Disturbed: " + disturbance_text(*record));
    }
    if (const auto caveat = method_caveat(column.file->results)) add(*caveat);
    for (const std::string& warning : context.warnings) add(warning);
  }
  add_list(sheet, "Warnings", cautions, comparison.columns.size(), kAll, Ink::kWarning);
}

}  // namespace

void add_remarks(Sheet& sheet, const Comparison& comparison) {
  add_slower_cases(sheet, comparison);
  // Between different devices, nothing has broken or been mended.
  const bool one_model = comparison.one_model;
  add_cells(sheet, comparison, one_model ? "No longer ok" : "Ok only in the baseline",
            &ColumnSummary::no_longer_ok, kMostFaultsListed, Ink::kBad);
  add_cells(sheet, comparison, one_model ? "Newly failing" : "Failing, unlike in the baseline",
            &ColumnSummary::newly_failing, kMostFaultsListed, Ink::kBad);
  add_cells(sheet, comparison, one_model ? "Newly ok" : "Ok, unlike in the baseline",
            &ColumnSummary::newly_ok, most_listed(comparison));
  if (comparison.gate && comparison.gate->asked.strict) {
    add_cells(sheet, comparison, "Not judged by the gate", &ColumnSummary::not_judged, kMostListed);
  }
  add_cells(sheet, comparison, "Not in the baseline", &ColumnSummary::only_here,
            most_listed(comparison));
  add_differences(sheet, comparison);
  add_cautions(sheet, comparison);
}

}  // namespace glclbench
