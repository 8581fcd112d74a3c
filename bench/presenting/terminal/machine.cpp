// The summary's account of the machine: its devices, its limits, and the costs fitted on it.
#include <fmt/format.h>

#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// The first series of each pair.
std::vector<const Series*> pairs_of(const Summarised& run) {
  std::vector<const Series*> pairs;
  for (const Findings& findings : run.findings) {
    if (pairs.empty() || pairs.back()->pair != findings.series.pair) {
      pairs.push_back(&findings.series);
    }
  }
  return pairs;
}

std::vector<SheetRow> limit_rows(const Results& results, const LimitIndex& limits,
                                 const CaseRecord& record) {
  std::vector<SheetRow> rows;
  for (const LimitKindRecord& entry : results.limit_kinds) {
    const LimitRecord* limit = limits.find(record, entry.name);
    if (!limit || entry.group.empty()) continue;
    if (rows.empty() || rows.back().cells.front() != entry.group) {
      rows.push_back({{entry.group, ""}});
    }
    std::string& text = rows.back().cells.back();
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", entry.label,
                        duration_text(limit->median_us));
    if (limit->gb_per_s && !limit->workload) {
      text += fmt::format(" ({} GB/s)", figure_text(*limit->gb_per_s));
    }
  }
  return rows;
}

SheetRow fit_row(const FitRecord& fit) {
  return {{route_name(fit), figure_text(fit.fixed_us), figure_text(fit.us_per_mb),
           fit.kernel_us_per_mb ? figure_text(*fit.kernel_us_per_mb) : "",
           fit.copy_us_per_mb ? figure_text(*fit.copy_us_per_mb) : "", zero_copy_text(fit)}};
}

}  // namespace

void add_devices(Sheet& sheet, const Summarised& run) {
  const ContextRecord& context = run.results.context;
  std::string title = "glclbench " + context.glclbench_version;
  if (!context.label.empty()) title += ": " + context.label;
  sheet.heading(title);
  std::vector<SheetRow> rows;
  for (const DeviceRecord& device : run.results.devices) {
    rows.push_back({{device_label(device), device_details(device)}});
  }
  for (const Series* series : pairs_of(run)) rows.push_back({{"pair", pair_title(*series)}});
  for (const InputRecord& input : context.inputs) {
    rows.push_back({{input.role, input.name}});
  }
  sheet.table("<<", rows, 0);
  for (const std::string& caveat : caveats_of(run.results)) {
    sheet.paragraph("  ", caveat, Ink::kWarning);
  }
}

void add_limits(Sheet& sheet, const Summarised& run) {
  const LimitIndex limits(run.results);
  for (const Series* series : pairs_of(run)) {
    // The largest frame shows the rates best; the file has the other sizes.
    for (auto group = series->sizes.rbegin(); group != series->sizes.rend(); ++group) {
      const std::vector<SheetRow> rows = limit_rows(run.results, limits, representative(*group));
      if (rows.empty()) continue;
      sheet.heading(run.placed(
          fmt::format("Limits at {}, {}, {}", dimensions_text(group->width, group->height),
                      series->workload, series->format),
          *series));
      sheet.table("<<", rows, 0);
      break;
    }
  }
}

void add_fits(Sheet& sheet, const Summarised& run) {
  for (const Findings& findings : run.findings) {
    const Series& series = findings.series;
    if (series.fits.empty()) continue;
    std::vector<SheetRow> rows = {
        {{"strategy", "fixed µs", "µs/MB", "kernel µs/MB", "copy µs/MB", "zero-copy"},
         Ink::kFaint}};
    for (const FitRecord* fit : series.fits) rows.push_back(fit_row(*fit));
    sheet.heading(run.placed("Fitted costs of " + case_title(series), series));
    sheet.table("<>>>><", rows);
  }
}

}  // namespace glclbench
