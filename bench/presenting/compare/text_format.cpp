// What the table and the Markdown say; Sheet decides how it looks.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/presenting/compare/formats.hpp"

namespace glclbench {
namespace {

std::string or_dash(const std::string& text) { return text.empty() ? "-" : text; }

std::string device_text(const DeviceRecord* device) {
  if (device == nullptr) return "-";
  return device->software ? device->name + " (software)" : device->name;
}

std::string ratio_text(double ratio) {
  return ratio >= 0.1 && ratio < 100 ? fmt::format("{:.3f}", ratio) : fmt::format("{:.3g}", ratio);
}

std::string interval_text(const std::optional<Interval>& interval) {
  if (!interval) return "-";
  return fmt::format("{} to {}", ratio_text(interval->low), ratio_text(interval->high));
}

void add_list(Sheet& sheet, const std::string& title, const std::vector<std::string>& items) {
  if (!items.empty()) sheet.heading(fmt::format("{} ({})", title, items.size()));
  for (const std::string& item : items) sheet.paragraph("  - ", item);
}

void add_legend(Sheet& sheet, const Comparison& comparison) {
  std::vector<SheetRow> rows = {{{"", "file", "label", "GL device", "CL device", "context"}}};
  std::vector<std::string> emulated, incomplete;
  for (const PairColumn& column : comparison.columns) {
    const ContextRecord& context = column.file->results.context;
    rows.push_back({{column.id, column.file->path, or_dash(context.label), device_text(column.gl),
                     device_text(column.cl), or_dash(column.gl_context)}});
    if (column.emulated) emulated.push_back(column.id);
    if (!context.complete) incomplete.push_back(column.id);
  }
  sheet.table("<<<<<<", std::move(rows));
  if (!emulated.empty()) {
    sheet.paragraph("", fmt::format("Emulated: {}. A test double stood in for the driver, so these "
                                    "times say nothing about real hardware.",
                                    fmt::join(emulated, ", ")));
  }
  if (!incomplete.empty()) {
    sheet.paragraph(
        "", fmt::format("Stopped before the last repetition: {}.", fmt::join(incomplete, ", ")));
  }
}

std::string time_text(const CaseRecord* record) {
  if (record == nullptr) return "-";
  if (record->status != Status::kOk || !record->median_us) {
    return std::string(name_of(record->status));
  }
  return fmt::format("{:.{}f}", *record->median_us, *record->median_us < 10 ? 3 : 1);
}

void add_cases(Sheet& sheet, const Comparison& comparison) {
  const std::vector<PairColumn>& columns = comparison.columns;
  std::vector<std::string> headings = {"case"};
  std::string alignment = "<";
  for (const PairColumn& column : columns) {
    headings.push_back(column.id + (column.emulated ? " µs (emulated)" : " µs"));
    alignment += column.baseline ? ">>><" : ">";
    if (!column.baseline) continue;
    headings.insert(headings.end(),
                    {column.id + "/" + columns[*column.baseline].id, "95% interval", "verdict"});
  }
  std::vector<SheetRow> rows = {{headings}};
  for (const ComparedRow& row : comparison.rows) {
    std::vector<std::string>& cells = rows.emplace_back(SheetRow{{row.key}}).cells;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const auto found = row.cells.find(i);
      const ComparedCell cell = found == row.cells.end() ? ComparedCell{} : found->second;
      cells.push_back(time_text(cell.record));
      if (!columns[i].baseline) continue;
      cells.push_back(cell.ratio ? ratio_text(cell.ratio->ratio) : "-");
      cells.push_back(cell.ratio ? interval_text(cell.ratio->interval) : "-");
      cells.emplace_back(cell.ratio ? name_of(cell.ratio->verdict) : "-");
    }
  }
  sheet.gap();
  sheet.table(alignment, std::move(rows));
}

std::vector<std::string> remark_lines(const std::vector<CaseRemark>& remarks) {
  std::vector<std::string> lines;
  for (const CaseRemark& remark : remarks) {
    std::string line = remark.key + ": ";
    if (remark.ratio) {
      line += fmt::format(
          "{} times as long ({})", ratio_text(remark.ratio->ratio),
          remark.ratio->interval ? interval_text(remark.ratio->interval) : "one repetition");
    } else {
      line += name_of(remark.record->status);
      if (remark.record->reason) line += ", " + *remark.record->reason;
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

void add_totals(Sheet& sheet, const ColumnSummary& summary, const std::string& names) {
  if (!summary.geometric_mean) {
    sheet.paragraph(
        "", fmt::format(
                "Nothing to compare: {} have no measured case in common. Cases pair by strategy, "
                "workload, format, size, mode, depth, threshold, split and input.",
                names));
    return;
  }
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    counts.push_back(fmt::format("{} {}", summary.verdicts.at(i), kVerdictNames.at(i)));
  }
  sheet.paragraph("", fmt::format("Geometric mean of the time ratios: {} over {} case{}: {}.",
                                  ratio_text(*summary.geometric_mean), summary.compared,
                                  summary.compared == 1 ? "" : "s", fmt::join(counts, ", ")));
  if (summary.without_interval > 0) {
    sheet.paragraph(
        "",
        fmt::format(
            "No interval for {} of them: noise cannot be judged from a single repetition. Run both "
            "sides with --benchmark_repetitions=5.",
            summary.without_interval));
  }
}

void add_summary(Sheet& sheet, const Comparison& comparison, const ColumnSummary& summary) {
  const PairColumn& column = comparison.columns[summary.column];
  const std::string& baseline = comparison.columns[summary.baseline].id;
  sheet.heading(fmt::format("{} against {}{}", column.id, baseline,
                            column.successor ? "" : " (an extra device pair)"));
  add_totals(sheet, summary, fmt::format("{} and {}", baseline, column.id));
  std::vector<std::string> differences;
  differences.reserve(summary.differences.size());
  for (const FactChange& change : summary.differences) {
    differences.push_back(
        fmt::format("{}: {} → {}", change.name, or_dash(change.baseline), or_dash(change.value)));
  }
  if (differences.empty()) sheet.paragraph("", "Devices, drivers and context do not differ.");
  add_list(sheet, "Differences between the machines", differences);
  add_list(sheet, "No longer ok in " + column.id, remark_lines(summary.no_longer_ok));
  add_list(sheet, "Newly ok in " + column.id, summary.newly_ok);
  add_list(sheet, "Only in " + baseline, summary.only_in_baseline);
  add_list(sheet, "Only in " + column.id, summary.only_here);
  add_list(sheet, "Failing the gate", remark_lines(summary.gate_failures));
}

// Pairs of the first file that no column uses would otherwise go missing without a word.
void add_unmatched_pairs(Sheet& sheet, const Comparison& comparison) {
  const std::vector<std::string>& unmatched = comparison.pairs_only_in_baseline;
  if (unmatched.empty()) return;
  sheet.paragraph(
      "", fmt::format("Device pairs only in the baseline: {}.", fmt::join(unmatched, ", ")));
}

}  // namespace

std::string comparison_text(const Comparison& comparison, SheetStyle style) {
  Sheet sheet(style);
  add_legend(sheet, comparison);
  add_unmatched_pairs(sheet, comparison);
  add_cases(sheet, comparison);
  for (const ColumnSummary& summary : comparison.summaries) add_summary(sheet, comparison, summary);
  if (comparison.gate != GateOutcome::kNotAsked) sheet.paragraph("", gate_sentence(comparison));
  return sheet.text();
}

std::string gate_sentence(const Comparison& comparison) {
  if (!comparison.fail_slower_percent) return "";
  std::size_t failures = 0, unjudged = 0;
  for (const ColumnSummary& summary : comparison.summaries) {
    failures += summary.gate_failures.size();
    unjudged += summary.without_interval;
  }
  const std::string gate = fmt::format("--fail-slower {}", *comparison.fail_slower_percent);
  if (comparison.gate == GateOutcome::kFailed) {
    return fmt::format("{} failed: {} significantly slower than that, or no longer ok.", gate,
                       failures == 1 ? "1 case is" : fmt::format("{} cases are", failures));
  }
  if (comparison.gate == GateOutcome::kNothingCompared) {
    return gate + " could not be checked: a file has no measured case in common with the baseline.";
  }
  std::string sentence = gate + " passed.";
  if (unjudged > 0) {
    sentence += fmt::format(
        " {} a single repetition, and could fail only at {} times the allowed time.",
        unjudged == 1 ? "1 case has" : fmt::format("{} cases have", unjudged), kUnrepeatedMargin);
  }
  if (!comparison.pairs_only_in_baseline.empty()) {
    sentence += fmt::format(" Not checked, since only the baseline has it: {}.",
                            fmt::join(comparison.pairs_only_in_baseline, ", "));
  }
  return sentence;
}

}  // namespace glclbench
