// A comparison's tables, and the order of its parts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

std::string device_text(const DeviceRecord* device) {
  if (device == nullptr) return "-";
  return device->software ? device->name + " (software)" : device->name;
}

void add_legend(Sheet& sheet, const Comparison& comparison) {
  std::vector<SheetRow> rows = {
      {{"", "file", "label", "GL device", "CL device", "context"}, Ink::kFaint}};
  for (const PairColumn& column : comparison.columns) {
    rows.push_back({{column.id, column.file->path, column.file->results.context.label,
                     device_text(column.gl), device_text(column.cl), context_text(column)}});
  }
  sheet.gap();
  sheet.table("<<<<<<", std::move(rows));
}

// "2 crashed, 7 noisy"
std::string troubles_text(const PairColumn& column) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [key, record] : column.cases) {
    if (is_failure(record->status)) ++counts[name_of(record->status)];
    for (const std::string& flag : record->flags) ++counts[flag];
  }
  const auto words = [](const auto& count) {
    return fmt::format("{} {}", count.second, count.first);
  };
  return joined(transformed(counts, words), ", ");
}

// Runs of one machine under one name are a history, which reads best in the order given.
bool is_history(const Comparison& comparison) {
  std::set<std::pair<std::string, std::string>> sources;
  for (const PairColumn& column : comparison.columns) {
    if (column.gl == nullptr || !column.gl->uuid) return false;
    const ContextRecord& context = column.file->results.context;
    sources.emplace(column.machine(context), context.label);
  }
  return sources.size() == 1;
}

// Empties those of the cells that are the same in every row, to leave room for the others.
std::string take_common_cells(std::vector<SheetRow>& rows,
                              std::initializer_list<std::size_t> places) {
  std::vector<std::string> common;
  for (const std::size_t x : places) {
    const std::string first = rows.at(1).cells[x];
    const auto same = [&](const SheetRow& row) { return row.cells[x] == first; };
    if (first.empty() || !std::all_of(rows.begin() + 1, rows.end(), same)) continue;
    common.push_back(fmt::format("{} {}", rows.front().cells[x], first));
    for (SheetRow& row : rows) row.cells[x].clear();
  }
  return common.empty() ? "" : fmt::format("All have {}.", listed(common));
}

void add_ranking(Sheet& sheet, const Comparison& comparison) {
  std::map<std::size_t, std::string> means;
  for (const ColumnSummary& summary : comparison.summaries) {
    if (!comparison.columns[summary.column].same_model(comparison.columns[summary.baseline]))
      continue;
    means[summary.column] = summary.geometric_mean ? ratio_text(*summary.geometric_mean) : "-";
  }
  // Different models have no common mean to be ranked by.
  const bool ranked = comparison.one_model, as_given = !ranked || is_history(comparison);
  std::vector<SheetRow> rows(comparison.ranking.size() + 1);
  rows[0] = {{"rank", "", "run", "device", "date", "time", "to A", "cases"}, Ink::kFaint};
  std::size_t rank = 0;
  for (const Standing& standing : comparison.ranking) {
    const PairColumn& column = comparison.columns[standing.column];
    ++rank;
    const std::optional<RelativeTime>& time = ranked ? standing.overall : standing.among_twins;
    rows[as_given ? standing.column + 1 : rank] = {
        {!ranked ? ""
         : time  ? std::to_string(rank)
                 : "-",
         column.id, column.name, column.hardware(), column.file->results.context.date.substr(0, 10),
         time     ? ratio_text(time->ratio)
         : ranked ? "-"
                  : "",
         means.contains(standing.column) ? means.at(standing.column) : "", troubles_text(column)},
        standing.slow ? Ink::kWarning : Ink::kPlain};
  }
  const std::string common = take_common_cells(rows, {3, 4});
  const bool has_means = ranked || !means.empty() ||
                         std::ranges::any_of(comparison.ranking, [](const Standing& standing) {
                           return standing.among_twins.has_value();
                         });
  sheet.gap();
  sheet.table("><<<<>><", std::move(rows), 1, 3);
  sheet.gap();
  std::vector<std::string> notes;
  if (has_means) {
    notes.push_back(fmt::format(
        "time: over the typical run's. to A: over the first file's. Both are geometric means over "
        "the cases that the runs have in common{}.",
        ranked ? "" : ", among runs on one model of device"));
  }
  if (!common.empty()) notes.push_back(common);
  if (!notes.empty()) sheet.paragraph("  ", joined(notes, " "), Ink::kFaint);
}

void add_contests(Sheet& sheet, const Comparison& comparison) {
  std::vector<SheetRow> rows = {
      {{"", "device", "best route", "time", "cost", "against the best"}, Ink::kFaint}};
  for (const Contest& contest : comparison.contests) {
    rows.push_back({{contest_title(contest)}, Ink::kBold, true});
    const bool cost = ranks_by_cost(contest.job);
    for (const BestRoute& entry : contest.entries) {
      std::string device = entry.column->hardware();
      if (entry.column->emulated) device += ", emulated";
      if (entry.runs > 1) device += fmt::format(", the median of {} runs", entry.runs);
      const std::string time = duration_text(ranked_us(*entry.record));
      rows.push_back(
          {{entry.column->id, device, route_name(*entry.record), cost ? "" : time, cost ? time : "",
            &entry == &contest.entries.front() ? "" : standing_text(contest, entry)}});
    }
    for (const auto& [column, why] : contest.absent)
      rows.push_back({{column->id, column->hardware(), "-", "", "", std::string(why)}});
  }
  sheet.gap();
  sheet.table("<<<>><", std::move(rows), 1, 2);
}

std::string time_text(const CaseRecord& record) {
  const double time = ranked_us(record);
  return fmt::format("{:.{}f}", time, std::fabs(time) < 10 ? 3 : 1);
}

class CaseTable {
 public:
  explicit CaseTable(const std::vector<PairColumn>& columns) : columns_(columns) {
    for (const PairColumn& column : columns) {
      headings_.push_back(column.id + " µs");
      alignment_ += column.baseline ? "2>1<" : ">";
      if (!column.baseline) continue;
      headings_.insert(headings_.end(),
                       {column.id + "/" + columns[*column.baseline].id, "95% interval", "verdict"});
    }
  }

  void add(const ComparedRow& row) {
    const CaseRecord& first = *row.cells.begin()->second.record;
    std::vector<SheetRow>& series = series_[series_key(first)];
    if (series.empty()) {
      const std::string title =
          case_title(first) + (ranks_by_cost(first) ? ": cost per frame" : "");
      series.push_back({{title}, Ink::kBold, true});
    }
    std::vector<std::string> cells = {route_name(first),
                                      dimensions_text(first.width, first.height)};
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto found = row.cells.find(i);
      const ComparedCell cell = found == row.cells.end() ? ComparedCell{} : found->second;
      const CaseRecord* record = cell.record;
      const bool timed = record != nullptr && is_measured(*record);
      const std::string status(record == nullptr || timed ? "" : name_of(record->status));
      cells.push_back(timed                                    ? time_text(*record)
                      : columns_[i].baseline || status.empty() ? "-"
                                                               : status);
      if (!columns_[i].baseline) {
        if (timed) cells.back().insert(0, marks_.of(*record) + " ");
        continue;
      }
      cells.push_back(cell.ratio ? ratio_text(cell.ratio->ratio) : "");
      cells.push_back(cell.ratio && cell.ratio->interval ? interval_text(*cell.ratio) : "");
      cells.push_back(cell.ratio ? std::string(name_of(cell.ratio->verdict)) : status);
      // Here the marks stay even where the time has no room.
      if (timed) cells.back() += " " + marks_.of(*record);
    }
    series.push_back({std::move(cells)});
  }

  void write(Sheet& sheet) const {
    std::vector<SheetRow> rows = {{headings_, Ink::kFaint}};
    for (const auto& [key, series] : series_) rows.insert(rows.end(), series.begin(), series.end());
    sheet.gap();
    sheet.table(alignment_, std::move(rows), 1, 2);
    sheet.gap();
    for (const std::string& line : marks_.legend()) sheet.paragraph("  ", line, Ink::kWarning);
  }

 private:
  const std::vector<PairColumn>& columns_;
  std::vector<std::string> headings_ = {"strategy", "size"};
  std::string alignment_ = "<>";
  InOrder<Case, std::vector<SheetRow>> series_;
  FlagMarks marks_;
};

void add_cases(Sheet& sheet, const Comparison& comparison) {
  CaseTable table(comparison.columns);
  for (const ComparedRow& row : comparison.rows) {
    const auto refused = [](const auto& entry) {
      return entry.second.record->status == Status::kUnsupported;
    };
    if (!std::ranges::all_of(row.cells, refused)) table.add(row);
  }
  table.write(sheet);
}

std::string totals_text(const Comparison& comparison, const ColumnSummary& summary) {
  const PairColumn& column = comparison.columns[summary.column];
  std::string text =
      fmt::format("{} against {}{}: ", column.id, comparison.columns[summary.baseline].id,
                  column.successor ? "" : " (an extra device pair)");
  if (summary.compared == 0)
    return text + "nothing to compare. Cases pair by name and by input images.";
  if (summary.geometric_mean && column.same_model(comparison.columns[summary.baseline])) {
    text += fmt::format("geometric mean {} over {}: ", ratio_text(*summary.geometric_mean),
                        counted(summary.averaged, "case"));
  }
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    text += fmt::format("{}{} {}", i > 0 ? ", " : "", summary.verdicts.at(i).size(),
                        kVerdictNames.at(i));
  }
  if (summary.without_interval == 0) return text + ".";
  return fmt::format(
      "{}. No interval for {} of them: noise cannot be judged from a single repetition. Run both "
      "sides with --benchmark_repetitions=5.",
      text, summary.without_interval);
}

}  // namespace

std::string comparison_text(const Comparison& comparison, SheetStyle style) {
  Sheet sheet(style);
  const auto say = [&](const std::string& text, Ink ink = Ink::kPlain) {
    sheet.gap();
    sheet.paragraph("", text, ink);
  };
  // A page is read from its top, and a log from its end.
  if (style.markdown && comparison.gate) say(comparison.gate->verdict);
  const std::vector<std::string> sentences = opening_sentences(comparison);
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    say(sentences[i], Ink::kBold);
    if (i + 1 == comparison.contests.size()) add_contests(sheet, comparison);
  }
  (comparison.files.size() > 2 ? add_ranking : add_legend)(sheet, comparison);
  if (comparison.files.size() <= kMostFilesByCase) {
    add_cases(sheet, comparison);
    for (const ColumnSummary& summary : comparison.summaries) say(totals_text(comparison, summary));
  }
  if (const auto& unmatched = comparison.pairs_only_in_baseline; !unmatched.empty()) {
    say(fmt::format("Device pairs only in the baseline: {}.", fmt::join(unmatched, ", ")));
  }
  add_remarks(sheet, comparison);
  if (const std::optional<GateResult>& gate = comparison.gate) {
    if (!gate->notes.empty()) say(gate->notes);
    say(gate->verdict, gate->outcome == GateResult::kPassed ? Ink::kGood : Ink::kBad);
  }
  return sheet.text();
}

}  // namespace glclbench
