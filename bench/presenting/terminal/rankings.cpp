// The summary's tables: the strategies ranked at each size.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

struct FlagMark {
  std::string_view flag, mark, meaning;
};

constexpr std::array kFlagMarks = {
    FlagMark{"noisy", "~", "the times did not settle to the precision goal"},
    FlagMark{"drifting", "^", "the times moved while they were sampled"},
    FlagMark{"suspect", "!", "faster than the machine's limits allow"},
};

std::string marks_of(const CaseRecord& record, std::set<std::string_view>& seen) {
  std::string marks;
  for (const std::string& flag : record.flags) {
    const auto* known = std::find_if(kFlagMarks.begin(), kFlagMarks.end(),
                                     [&](const FlagMark& entry) { return entry.flag == flag; });
    marks += known == kFlagMarks.end() ? flag + " " : std::string(known->mark);
    seen.insert(flag);
  }
  return marks;
}

std::string figure_cell(std::optional<double> value) { return value ? figure_text(*value) : ""; }

std::vector<std::string> ranking_cells(const CaseRecord& record, double best_us) {
  const double median_us = *record.median_us;
  const bool throughput = record.throughput();
  const bool has_spread = record.p05_us && record.p95_us;
  return {
      route_name(record),
      figure_text(median_us),
      has_spread ? figure_text(*record.p05_us) + "–" + figure_text(*record.p95_us) : "",
      figure_cell(record.gb_per_s),
      figure_text(median_us / best_us) + "×",
      record.limit_us ? fmt::format("{:.0f}%", 100 * *record.limit_us / median_us) : "",
      throughput ? figure_text(1e6 / median_us) : "",
      figure_cell(record.render_us),
      figure_cell(record.added_latency_us),
  };
}

std::vector<SheetRow> ranking_rows(const SizeGroup& group, std::set<std::string_view>& flags) {
  std::vector<SheetRow> rows = {
      {{"strategy", "median", "p05–p95", "GB/s", "ratio", "limit", "fps", "render", "added", ""},
       Ink::kFaint}};
  bool best_route_seen = false;
  for (const CaseRecord* record : group.cases) {
    if (is_measured(*record)) {
      const bool best_route = is_route(*record) && !std::exchange(best_route_seen, true);
      rows.push_back({ranking_cells(*record, *group.cases.front()->median_us),
                      best_route ? Ink::kGood : Ink::kPlain});
      rows.back().cells.push_back(marks_of(*record, flags));
    } else if (is_failure(record->status)) {
      rows.push_back({{route_name(*record), std::string(name_of(record->status))}, Ink::kBad});
    }
  }
  return rows;
}

void add_legend(Sheet& sheet, bool throughput, const std::set<std::string_view>& flags) {
  sheet.gap();
  std::string legend =
      "Times are µs per frame. ratio: to the fastest in the table. limit: the machine's limit for "
      "that route, as a percentage of its time.";
  if (throughput) {
    legend += " fps: frames per second. render: rendering alone. added: latency the queue adds.";
  }
  sheet.paragraph("  ", legend, Ink::kFaint);
  for (const FlagMark& entry : kFlagMarks) {
    if (!flags.contains(entry.flag)) continue;
    sheet.paragraph("  ", fmt::format("{} {}: {}", entry.mark, entry.flag, entry.meaning),
                    Ink::kWarning);
  }
}

}  // namespace

void add_rankings(Sheet& sheet, const Summarised& run) {
  std::set<std::string_view> flags;
  bool any = false, throughput = false;
  for (const Findings& findings : run.findings) {
    const Series& series = findings.series;
    for (const SizeGroup& group : series.sizes) {
      if (!is_measured(*group.cases.front())) continue;
      const std::string size = dimensions_text(group.width, group.height);
      sheet.heading(run.placed(size + "  " + case_title(series), series));
      sheet.table("<>>>>>>>><", ranking_rows(group, flags));
      any = true;
      throughput |= series.throughput();
    }
  }
  if (any) add_legend(sheet, throughput, flags);
}

}  // namespace glclbench
