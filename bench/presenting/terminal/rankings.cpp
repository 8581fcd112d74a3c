// The summary's tables: what each strategy does, and their ranking at each size.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

std::string figure_cell(std::optional<double> value) { return value ? figure_text(*value) : ""; }

std::optional<double> limit_percent(const CaseRecord& record) {
  if (!is_measured(record) || !record.limit_us) return std::nullopt;
  return std::round(100 * *record.limit_us / *record.median_us);
}

bool beats_bound(const CaseRecord* record) { return limit_percent(*record) > 100; }

const CaseRecord* best_route_of(const SizeGroup& group) {
  const auto found = std::ranges::find_if(group.cases, [](const CaseRecord* record) {
    return is_measured(*record) && is_route(*record);
  });
  return found == group.cases.end() ? nullptr : *found;
}

std::vector<std::string> ranking_cells(const CaseRecord& record, const CaseRecord* best) {
  const double median_us = *record.median_us;
  const bool cost = ranks_by_cost(record);
  const std::optional<double> percent = limit_percent(record);
  const bool has_spread = record.p05_us && record.p95_us;
  return {
      route_name(record),
      cost ? figure_text(ranked_us(record)) : "",
      figure_text(median_us),
      has_spread ? figure_text(*record.p05_us) + "–" + figure_text(*record.p95_us) : "",
      cost ? "" : figure_cell(record.gb_per_s),
      cost || best == nullptr ? "" : figure_text(median_us / *best->median_us) + "×",
      percent ? fmt::format("{}{:.0f}%", beats_bound(&record) ? "*" : "", *percent) : "",
      record.throughput() ? figure_text(1e6 / median_us) : "",
      figure_cell(record.render_us),
      record.throughput() ? figure_cell(record.answer_us) : "",
      figure_cell(record.held_us),
      record.late_share ? share_text(*record.late_share) : "",
  };
}

std::vector<SheetRow> ranking_rows(const SizeGroup& group, const SizeFinding& size,
                                   FlagMarks& marks) {
  const char* figure = group.cases.front()->paced() ? "answer µs" : "median µs";
  std::vector<SheetRow> rows = {{{"strategy", "cost µs", figure, "p05–p95 µs", "GB/s", "ratio",
                                  "limit", "fps", "render µs", "answer µs", "held µs", "late"},
                                 Ink::kFaint}};
  for (const CaseRecord* record : group.cases) {
    if (is_measured(*record)) {
      const bool best_route = !size.leaders.empty() && size.leaders.front() == record;
      rows.push_back(
          {ranking_cells(*record, best_route_of(group)), best_route ? Ink::kGood : Ink::kPlain});
      std::string& last = rows.back().cells.emplace_back(marks.of(*record));
      if (record->detour) last += last.empty() ? "detour" : " detour";
    } else if (is_failure(record->status)) {
      rows.push_back({{route_name(*record), "", std::string(name_of(record->status))}, Ink::kBad});
    }
  }
  return rows;
}

}  // namespace

void add_routes(Sheet& sheet, const Summarised& run) {
  std::set<std::string_view> asked;
  for (const CaseRecord& record : run.results.cases) asked.insert(record.strategy);
  std::vector<SheetRow> rows;
  for (const StrategyRecord& strategy : run.results.strategies) {
    if (asked.contains(strategy.name) && !strategy.summary.empty())
      rows.push_back({{strategy.name, strategy.summary}});
  }
  if (rows.empty()) return;
  std::ranges::sort(rows, {}, &SheetRow::cells);
  sheet.heading("Routes");
  sheet.table("<<", std::move(rows), 0);
}

void add_rankings(Sheet& sheet, const Summarised& run) {
  FlagMarks marks;
  bool times = false, costs = false, throughput = false, paced = false, beaten = false;
  for (const Findings& findings : run.findings) {
    const Series& series = findings.series;
    auto size = findings.sizes.begin();
    for (const SizeGroup& group : series.sizes) {
      if (!is_measured(*group.cases.front())) continue;
      const std::string name = dimensions_text(group.width, group.height);
      sheet.heading(run.placed(name + "  " + case_title(series), series));
      sheet.table("<>>21>>12>>><", ranking_rows(group, *size++, marks));
      (ranks_by_cost(series) ? costs : times) = true;
      throughput |= series.throughput();
      paced |= series.paced();
      beaten |= std::ranges::any_of(group.cases, beats_bound);
    }
  }
  if (!times && !costs) return;
  std::string legend = "Times are per frame.";
  if (costs) legend += " cost: what the route adds to rendering alone.";
  if (times) legend += " ratio: to the fastest OpenCL route in the table.";
  legend +=
      " limit: the least time that the machine's limits allow the route, as a percentage of its "
      "median.";
  if (throughput) legend += " fps: frames per second.";
  if (throughput || paced) {
    legend += " render: rendering alone. answer: from the start of a frame to its answer.";
  }
  if (paced) {
    legend +=
        " held: how long the route keeps the rendering thread. late: answers after the next tick.";
  }
  sheet.gap();
  sheet.paragraph("  ", legend, Ink::kFaint);
  if (beaten) {
    sheet.paragraph("  ",
                    "* over 100%: the limits are measured at other moments than the route, and "
                    "were slower then",
                    Ink::kWarning);
  }
  for (const std::string& line : marks.legend()) sheet.paragraph("  ", line, Ink::kWarning);
}

}  // namespace glclbench
