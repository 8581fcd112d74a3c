// The summary's account of the machine: its devices, its limits, and the costs fitted on it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

struct LimitLabel {
  std::string_view group, kind, label;
  bool as_rate = true;
};

constexpr std::array kLimitLabels = {
    LimitLabel{"host to device", "pinned_upload", "pinned"},
    LimitLabel{"host to device", "pageable_upload", "pageable"},
    LimitLabel{"device to host", "pinned_download", "pinned"},
    LimitLabel{"device to host", "pageable_download", "pageable"},
    LimitLabel{"both ways at once", "pinned_both_ways", "pinned"},
    LimitLabel{"GL readback", "pbo_readback", "into a PBO"},
    LimitLabel{"GL readback", "direct_readback", "direct"},
    LimitLabel{"on the device", "device_copy", "copy"},
    LimitLabel{"kernel alone", "kernel_buffer", "CL buffer", false},
    LimitLabel{"kernel alone", "kernel_image", "CL image", false},
    LimitLabel{"kernel alone", "kernel_gl", "GL shader", false},
    LimitLabel{"GL alone", "render", "rendering", false},
    LimitLabel{"GL alone", "gl_dispatch", "empty dispatch", false},
    LimitLabel{"GL to CL and back", "switch", "switching", false},
    LimitLabel{"GL to CL and back", "floor", "with the kernel", false},
    LimitLabel{"GL to CL and back", "acquire_release", "acquire and release", false},
};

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

std::vector<SheetRow> limit_rows(const LimitIndex& limits, const CaseRecord& record) {
  std::vector<SheetRow> rows;
  for (const LimitLabel& entry : kLimitLabels) {
    const LimitRecord* limit = limits.find(record, std::string(entry.kind));
    if (!limit) continue;
    if (rows.empty() || rows.back().cells.front() != entry.group) {
      rows.push_back({{std::string(entry.group), ""}});
    }
    std::string& text = rows.back().cells.back();
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", entry.label,
                        duration_text(limit->median_us));
    if (entry.as_rate && limit->gb_per_s) {
      text += fmt::format(" ({} GB/s)", figure_text(*limit->gb_per_s));
    }
  }
  return rows;
}

SheetRow fit_row(const FitRecord& fit) {
  return {{fit.strategy, figure_text(fit.fixed_us), figure_text(fit.us_per_mb),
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
  const LimitIndex limits(run.results.limits);
  for (const Series* series : pairs_of(run)) {
    // The largest frame shows the rates best; the file has the other sizes.
    for (auto group = series->sizes.rbegin(); group != series->sizes.rend(); ++group) {
      const std::vector<SheetRow> rows = limit_rows(limits, representative(*group));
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
  std::map<std::tuple<int, std::string, std::string>, std::vector<const FitRecord*>> by_series;
  for (const FitRecord& fit : run.results.fits) {
    by_series[{fit.pair, fit.workload, fit.format}].push_back(&fit);
  }
  for (const Findings& findings : run.findings) {
    const Series& series = findings.series;
    const auto found = by_series.find({series.pair, series.workload, series.format});
    if (series.mode != "latency" || found == by_series.end()) continue;
    std::vector<const FitRecord*>& fits = found->second;
    std::stable_sort(fits.begin(), fits.end(), [](const FitRecord* a, const FitRecord* b) {
      return a->us_per_mb < b->us_per_mb;
    });
    std::vector<SheetRow> rows = {
        {{"strategy", "fixed µs", "µs/MB", "kernel µs/MB", "copy µs/MB", "zero-copy"},
         Ink::kFaint}};
    for (const FitRecord* fit : fits) rows.push_back(fit_row(*fit));
    sheet.heading(run.placed("Fitted costs of " + job_title(series), series));
    sheet.table("<>>>><", rows);
  }
}

}  // namespace glclbench
