// The gate's judgement of each case, as the JUnit XML that CI servers show.
#include <fmt/format.h>

#include <map>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/records/repeat_command.hpp"

namespace glclbench {
namespace {

struct Test {
  std::string name;
  std::string_view element;  // "failure", "error" or "skipped"; empty if it passed
  std::string message, details;
};

std::string outcome_text(const ComparedCell& cell) {
  const CaseRecord& record = *cell.record;
  if (!is_measured(record)) {
    return fmt::format("{}: {}", name_of(record.status),
                       record.reason.value_or("no reason was recorded"));
  }
  const std::string time = duration_text(ranked_us(record));
  if (!cell.ratio) return fmt::format("{} (was {})", time, name_of(cell.baseline->status));
  std::string text =
      fmt::format("{} times as long ({}): {}, from {}", ratio_text(cell.ratio->ratio),
                  interval_text(*cell.ratio), time, duration_text(ranked_us(*cell.baseline)));
  if (!cell.ratio->barred.empty()) text += fmt::format("; {}", cell.ratio->barred);
  if (cell.moved_limit) text += "; " + moved_limit_text(*cell.moved_limit);
  return text;
}

// `cell` is null if the file lacks the case.
Test test_of(const CaseRecord& baseline, const ComparedCell* cell, const Results& results,
             bool strict) {
  const std::string_view doubtful = strict ? "failure" : "skipped";
  if (cell == nullptr) return {baseline.name, doubtful, "missing"};
  const std::string outcome = outcome_text(*cell);
  if (cell->gate == GateMark::kNotJudged)
    return {baseline.name, doubtful, "cannot be judged: " + outcome};
  if (cell->gate == GateMark::kFails)
    return {baseline.name, "failure", outcome, repeat_command(results, *cell->record)};
  return {baseline.name, is_measured(*cell->record) ? "" : "skipped", outcome};
}

std::string test_xml(const Test& test, const std::string& suite) {
  const std::string message = xml_text(test.message);
  return fmt::format(
      "    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite, xml_text(test.name),
      test.element.empty() ? fmt::format("<system-out>{}</system-out>", message)
                           : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", test.element, message,
                                         xml_text(test.details)));
}

std::string counts_xml(std::span<const Test> tests) {
  const auto count = [&](std::string_view element) {
    return std::ranges::count(tests, element, &Test::element);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests.size(),
                     count("failure"), count("error"), count("skipped"));
}

// What the gate made of one later file.
struct Judged {
  std::map<const CaseRecord*, const ComparedCell*> cells;  // by the baseline's case
  bool compared = false;
};

}  // namespace

std::string comparison_junit(const Comparison& comparison) {
  std::map<const NamedResults*, Judged> files;
  for (const ComparedRow& row : comparison.rows) {
    for (const auto& [column, cell] : row.cells) {
      Judged& judged = files[comparison.columns[column].file];
      judged.compared |= cell.ratio.has_value();
      if (cell.gate == GateMark::kUngated) continue;
      // A case without OpenCL can meet its baseline twice, and then the worse counts.
      const ComparedCell*& kept = judged.cells[cell.baseline];
      if (kept == nullptr || kept->gate == GateMark::kPasses || cell.gate == GateMark::kFails)
        kept = &cell;
    }
  }
  const bool strict = comparison.gate && comparison.gate->asked.strict;
  std::vector<Test> all;
  std::string suites;
  for (const NamedResults& file : comparison.files.subspan(1)) {
    Judged& judged = files[&file];
    std::vector<Test> tests;
    for (const CaseRecord& baseline : comparison.files.front().results.cases)
      tests.push_back(test_of(baseline, judged.cells[&baseline], file.results, strict));
    if (!judged.compared)
      tests.push_back({"gate", "error", "no measured case in common with the baseline"});
    const std::string name = xml_text(file.path);
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n", name, counts_xml(tests));
    for (const Test& test : tests) suites += test_xml(test, name);
    suites += "  </testsuite>\n";
    all.insert(all.end(), tests.begin(), tests.end());
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites name=\"glclbench compare\" {}>\n{}</testsuites>\n",
      counts_xml(all), suites);
}

}  // namespace glclbench
