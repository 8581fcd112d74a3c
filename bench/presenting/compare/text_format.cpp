// What the table and the Markdown say; TextPage decides how it looks.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/presenting/compare/formats.hpp"
#include "bench/presenting/compare/page.hpp"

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

void add_legend(TextPage& page, const Comparison& comparison) {
  std::vector<TextPage::Row> rows;
  std::vector<std::string> emulated, incomplete;
  for (const PairColumn& column : comparison.columns) {
    const ContextRecord& context = column.file->results.context;
    rows.push_back({column.id, column.file->path, or_dash(context.label), device_text(column.gl),
                    device_text(column.cl), or_dash(column.gl_context)});
    if (column.emulated) emulated.push_back(column.id);
    if (!context.complete) incomplete.push_back(column.id);
  }
  page.table({{""}, {"file"}, {"label"}, {"GL device"}, {"CL device"}, {"context"}},
             std::move(rows));
  if (!emulated.empty()) {
    page.paragraph(
        fmt::format("Emulated: {}. A test double stood in for the driver, so these "
                    "times say nothing about real hardware.",
                    fmt::join(emulated, ", ")));
  }
  if (!incomplete.empty()) {
    page.paragraph(
        fmt::format("Stopped before the last repetition: {}.", fmt::join(incomplete, ", ")));
  }
}

std::string time_text(const CaseRecord* record) {
  if (record == nullptr) return "-";
  if (record->status != Status::kOk || !record->median_us) {
    return std::string(name_of(record->status));
  }
  return fmt::format("{:.{}f}", *record->median_us, *record->median_us < 10 ? 3 : 1);
}

void add_cases(TextPage& page, const Comparison& comparison) {
  const std::vector<PairColumn>& columns = comparison.columns;
  std::vector<TextPage::Heading> headings = {{"case"}};
  for (const PairColumn& column : columns) {
    headings.push_back({column.id + (column.emulated ? " µs (emulated)" : " µs"), true});
    if (!column.baseline) continue;
    headings.push_back({column.id + "/" + columns[*column.baseline].id, true});
    headings.push_back({"95% interval", true});
    headings.push_back({"verdict"});
  }
  std::vector<TextPage::Row> rows;
  for (const ComparedRow& row : comparison.rows) {
    TextPage::Row& cells = rows.emplace_back(1, row.key);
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
  if (!rows.empty()) page.table(headings, std::move(rows));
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

void add_totals(TextPage& page, const ColumnSummary& summary, const std::string& names) {
  if (!summary.geometric_mean) {
    page.paragraph(fmt::format(
        "Nothing to compare: {} have no measured case in common. Cases pair by strategy, "
        "workload, format, size, mode, depth, threshold, split and input.",
        names));
    return;
  }
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    counts.push_back(fmt::format("{} {}", summary.verdicts.at(i), kVerdictNames.at(i)));
  }
  page.paragraph(fmt::format("Geometric mean of the time ratios: {} over {} case{}: {}.",
                             ratio_text(*summary.geometric_mean), summary.compared,
                             summary.compared == 1 ? "" : "s", fmt::join(counts, ", ")));
  if (summary.without_interval > 0) {
    page.paragraph(fmt::format(
        "No interval for {} of them: noise cannot be judged from a single repetition. Run both "
        "sides with --benchmark_repetitions=5.",
        summary.without_interval));
  }
}

void add_summary(TextPage& page, const Comparison& comparison, const ColumnSummary& summary) {
  const PairColumn& column = comparison.columns[summary.column];
  const std::string& baseline = comparison.columns[summary.baseline].id;
  page.heading(fmt::format("{} against {}{}", column.id, baseline,
                           column.successor ? "" : " (an extra device pair)"));
  add_totals(page, summary, fmt::format("{} and {}", baseline, column.id));
  std::vector<std::string> differences;
  differences.reserve(summary.differences.size());
  for (const FactChange& change : summary.differences) {
    differences.push_back(
        fmt::format("{}: {} → {}", change.name, or_dash(change.baseline), or_dash(change.value)));
  }
  if (differences.empty()) page.paragraph("Devices, drivers and context do not differ.");
  page.list("Differences between the machines", differences);
  page.list("No longer ok in " + column.id, remark_lines(summary.no_longer_ok));
  page.list("Newly ok in " + column.id, summary.newly_ok);
  page.list("Only in " + baseline, summary.only_in_baseline);
  page.list("Only in " + column.id, summary.only_here);
  page.list("Failing the gate", remark_lines(summary.gate_failures));
}

// Pairs of the first file that no column uses would otherwise go missing without a word.
void add_unmatched_pairs(TextPage& page, const Comparison& comparison) {
  const std::vector<std::string>& unmatched = comparison.pairs_only_in_baseline;
  if (unmatched.empty()) return;
  page.paragraph(fmt::format("Device pairs only in the baseline: {}.", fmt::join(unmatched, ", ")));
}

std::string comparison_page(const Comparison& comparison, TextPage::Style style) {
  TextPage page(style);
  add_legend(page, comparison);
  add_unmatched_pairs(page, comparison);
  add_cases(page, comparison);
  for (const ColumnSummary& summary : comparison.summaries) add_summary(page, comparison, summary);
  if (comparison.gate != GateOutcome::kNotAsked) page.paragraph(gate_sentence(comparison));
  return page.text();
}

}  // namespace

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

std::string comparison_table(const Comparison& comparison) {
  return comparison_page(comparison, TextPage::kPlain);
}

std::string comparison_markdown(const Comparison& comparison) {
  return comparison_page(comparison, TextPage::kMarkdown);
}

}  // namespace glclbench
