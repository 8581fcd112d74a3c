#include "bench/presenting/terminal/summary.hpp"

#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/inputs/inputs.hpp"
#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMostSeriesInFull = 3, kMostTables = 8, kMostBriefWarnings = 4;

void add_warnings(Sheet& sheet, const std::vector<std::string>& warnings) {
  if (!warnings.empty()) sheet.heading("Warnings");
  for (const std::string& warning : warnings) sheet.paragraph("  - ", warning, Ink::kWarning);
}

std::string brief_text(const Summarised& run, SheetStyle style) {
  std::vector<std::string> warnings = exceptions_in_short(run.results);
  for (const std::string& warning : run.results.context.warnings) warnings.push_back(warning);
  if (const std::size_t all = warnings.size(); all > kMostBriefWarnings) {
    warnings.resize(kMostBriefWarnings);
    warnings.back() =
        fmt::format("and {} more, which the full summary lists", all - kMostBriefWarnings + 1);
  }
  Sheet sheet(style);
  add_devices(sheet, run);
  add_warnings(sheet, warnings);
  add_workload_answers(sheet, run);
  add_answer(sheet, run);
  return sheet.text();
}

}  // namespace

std::string Summarised::placed(const std::string& title, const Series& series) const {
  return several_pairs ? fmt::format("{} on {}", title, pair_title(series)) : title;
}

std::string summary_text(const Results& results, std::optional<double> budget_us, SheetStyle style,
                         Detail detail) {
  Summarised run{results, findings_of(results, budget_us)};
  run.several_pairs =
      !run.findings.empty() && run.findings.front().series.pair != run.findings.back().series.pair;
  std::size_t series = 0, tables = 0;  // in which something was measured
  for (const Findings& findings : run.findings) {
    series += findings.sizes.empty() ? 0 : 1;
    tables += findings.sizes.size();
  }
  run.brief = detail == Detail::kBrief;
  run.many_series = run.brief ? series > 1 || tables > kMostTables : series > kMostSeriesInFull;
  if (run.brief) return brief_text(run, style);
  const bool all_tables = detail == Detail::kAllTables || !run.many_series || tables <= kMostTables;
  Sheet sheet(style);
  add_devices(sheet, run);
  add_routes(sheet, run);
  if (all_tables) {
    add_rankings(sheet, run);
  } else {
    sheet.gap();
    sheet.paragraph(
        "",
        fmt::format(
            "The {} tables of every route's time are left out. `glclbench show FILE --tables` "
            "prints them, and `glclbench show FILE --filter REGEX` those of some cases.",
            tables),
        Ink::kFaint);
  }
  add_exceptions(sheet, run);
  add_limits(sheet, run);
  if (all_tables) add_fits(sheet, run);
  add_warnings(sheet, results.context.warnings);
  add_workload_answers(sheet, run);
  add_answer(sheet, run);
  return sheet.text();
}

int run_show(const ShowOptions& options) {
  const std::vector<NamedResults> files = read_inputs(options);
  const Detail detail = options.brief    ? Detail::kBrief
                        : options.tables ? Detail::kAllTables
                                         : Detail::kUsual;
  write_output("-", summary_text(files.front().results, options.budget_us,
                                 style_for(Stream::kOutput), detail));
  return kExitOk;
}

}  // namespace glclbench
