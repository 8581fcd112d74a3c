#include "bench/presenting/terminal/summary.hpp"

#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/records/result_file.hpp"

namespace glclbench {
namespace {

void add_warnings(Sheet& sheet, const ContextRecord& context) {
  if (context.warnings.empty()) return;
  sheet.heading("Warnings");
  for (const std::string& warning : context.warnings) {
    sheet.paragraph("  - ", warning, Ink::kWarning);
  }
}

void add_conclusion(Sheet& sheet, const Conclusion& conclusion) {
  sheet.paragraph("  ", conclusion.headline, Ink::kGood);
  if (!conclusion.rows.empty()) {
    std::vector<SheetRow> rows = {
        {{"size", "best route", "median", "against " + conclusion.baseline_name, "lead"},
         Ink::kFaint}};
    for (const ConclusionRow& row : conclusion.rows) {
      rows.push_back({{row.size, row.route, row.time, row.baseline, row.lead}});
    }
    sheet.table("><>><", rows);
  }
  for (const std::string& note : conclusion.notes) sheet.paragraph("  - ", note);
}

void add_answer(Sheet& sheet, const Summarised& run) {
  bool measured = false;
  std::string caution;
  for (const Findings& findings : run.findings) {
    if (findings.sizes.empty()) continue;
    measured = true;
    const Conclusion conclusion = conclusion_of(run.results, findings);
    sheet.heading(run.placed("Answer for " + case_title(findings.series), findings.series));
    add_conclusion(sheet, conclusion);
    if (caution.empty()) caution = conclusion.caution;
  }
  if (!measured) sheet.heading("Nothing was measured.");
  if (!caution.empty()) {
    sheet.gap();
    sheet.paragraph("", caution, Ink::kWarning);
  }
}

}  // namespace

std::string Summarised::placed(const std::string& title, const Series& series) const {
  return several_pairs ? fmt::format("{} on {}", title, pair_title(series)) : title;
}

std::string summary_text(const Results& results, std::optional<double> budget_us,
                         SheetStyle style) {
  Summarised run{results, findings_of(results, budget_us)};
  run.several_pairs =
      !run.findings.empty() && run.findings.front().series.pair != run.findings.back().series.pair;
  Sheet sheet(style);
  add_devices(sheet, run);
  add_rankings(sheet, run);
  add_unmeasured(sheet, run);
  add_limits(sheet, run);
  add_fits(sheet, run);
  add_warnings(sheet, results.context);
  add_answer(sheet, run);
  return sheet.text();
}

int run_show(const ShowOptions& options) {
  const Results results = read_results(options.file);
  write_output("-", summary_text(results, options.budget_us, style_for(Stream::kOutput)));
  return kExitOk;
}

}  // namespace glclbench
