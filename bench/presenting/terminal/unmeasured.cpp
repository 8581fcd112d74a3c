// The summary's account of the cases without a time.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/coverage.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

std::string reason_of(const CaseRecord& record) {
  return record.reason.value_or("no reason was recorded");
}

// One entry for each reason, naming every strategy that gave it.
void add_unsupported(Sheet& sheet, const Summarised& run) {
  std::map<std::pair<int, std::string>, Coverage> asked;
  std::map<std::tuple<int, std::string, std::string>, Coverage> refused;
  for (const CaseRecord& record : run.results.cases) {
    asked[{record.pair, route_name(record)}].add(record);
    if (record.status != Status::kUnsupported) continue;
    refused[{record.pair, reason_of(record), route_name(record)}].add(record);
  }
  // By pair and reason, then by the part of the plan.
  std::map<std::pair<int, std::string>, std::map<std::string, std::vector<std::string>>> entries;
  for (const auto& [key, coverage] : refused) {
    const auto& [pair, reason, route] = key;
    entries[{pair, reason}][coverage.part_of(asked.at({pair, route}))].push_back(route);
  }
  std::map<int, std::string> headings;
  for (const Findings& findings : run.findings) {
    headings.try_emplace(findings.series.pair, run.placed("Unsupported", findings.series));
  }
  std::optional<int> headed;
  for (const auto& [key, parts] : entries) {
    if (std::exchange(headed, key.first) != key.first) {
      sheet.heading(headings.try_emplace(key.first, "Unsupported").first->second);
    }
    for (const auto& [part, routes] : parts) sheet.paragraph("  ", listed(routes) + part);
    sheet.paragraph("      ", key.second, Ink::kFaint);
  }
}

void add_failures(Sheet& sheet, const Results& results) {
  bool headed = false;
  for (const CaseRecord& record : results.cases) {
    if (!is_failure(record.status)) continue;
    if (!std::exchange(headed, true)) sheet.heading("Failed");
    sheet.paragraph("  ", fmt::format("{}: {}", record.name, name_of(record.status)), Ink::kBad);
    sheet.paragraph("      ", reason_of(record));
    if (record.command) sheet.command("      repeat with: ", *record.command);
  }
}

}  // namespace

void add_unmeasured(Sheet& sheet, const Summarised& run) {
  add_unsupported(sheet, run);
  add_failures(sheet, run.results);
  const std::vector<CaseRecord>& cases = run.results.cases;
  const auto interrupted = std::count_if(cases.begin(), cases.end(), [](const CaseRecord& record) {
    return record.status == Status::kInterrupted;
  });
  if (interrupted > 0) {
    sheet.heading(
        fmt::format("Interrupted: {} of {} cases not measured", interrupted, cases.size()));
  }
}

}  // namespace glclbench
