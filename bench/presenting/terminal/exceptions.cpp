// The summary's account of the cases that have no time, or one that needs a word of explanation.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/base/lists.hpp"
#include "bench/presenting/terminal/sections.hpp"
#include "bench/results/analysis/coverage.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// By pair, then by route.
using RouteCoverage = std::map<int, std::map<std::string, Coverage>>;

// Puts any part of a run's cases in a few lines.
class CaseNamer {
 public:
  explicit CaseNamer(const Summarised& run) {
    for (const CaseRecord& record : run.results.cases) add(asked_, record);
    for (const Findings& findings : run.findings) {
      pair_titles_.try_emplace(findings.series.pair, pair_title(findings.series));
    }
  }

  // "a and b (rgb8; 4096×4096)", "every strategy (3d) on GL 0 (egl) → CL 1"
  [[nodiscard]] std::vector<std::string> lines(const CaseList& cases) const {
    RouteCoverage covered;
    for (const CaseRecord* record : cases) add(covered, *record);
    std::map<std::string, std::vector<std::string>> pairs_by_line;
    for (const auto& [pair, routes] : covered) {
      const std::map<std::string, Coverage>& asked = asked_.at(pair);
      std::map<std::string, std::vector<std::string>> by_part;
      for (const auto& [route, coverage] : routes)
        by_part[coverage.part_of(asked.at(route))].push_back(route);
      for (const auto& [part, names] : by_part) {
        const bool all = names.size() == asked.size() && names.size() > 1;
        pairs_by_line[(all ? "every strategy" : listed(names)) + part].push_back(
            pair_titles_.contains(pair) ? pair_titles_.at(pair) : fmt::format("pair {}", pair));
      }
    }
    return transformed(pairs_by_line, [&](const auto& entry) {
      const auto& [line, pairs] = entry;
      return pairs.size() == asked_.size() ? line : line + " on " + listed(pairs);
    });
  }

 private:
  static void add(RouteCoverage& coverage, const CaseRecord& record) {
    coverage[record.pair][route_name(record)].add(record);
  }

  RouteCoverage asked_;
  std::map<int, std::string> pair_titles_;
};

// Gives each distinct remark once, under the cases that it is about. A case may have none.
void add_remarks(Sheet& sheet, const Results& results, const CaseNamer& namer,
                 std::string_view heading, Ink ink, const auto& remark_of) {
  std::map<std::string, CaseList> by_remark;
  for (const CaseRecord& record : results.cases) {
    if (const std::optional<std::string> remark = remark_of(record))
      by_remark[*remark].push_back(&record);
  }
  if (!by_remark.empty()) sheet.heading(heading);
  for (const auto& [remark, cases] : by_remark) {
    const CaseRecord& first = *cases.front();
    const bool by_name = cases.size() == 1 && is_failure(first.status);
    for (const std::string& line : by_name ? std::vector{first.name} : namer.lines(cases))
      sheet.paragraph("  ", line, ink);
    sheet.paragraph("      ", remark, ink == Ink::kPlain ? Ink::kFaint : Ink::kPlain);
    if (!is_failure(first.status) || !first.command) continue;
    sheet.command(by_name ? "      repeat with: " : "      repeat the first with: ",
                  *first.command);
  }
}

std::optional<std::string> remark_if(bool applies, const std::string& remark) {
  return applies ? std::optional(remark) : std::nullopt;
}

std::string reason_of(const CaseRecord& record) {
  return record.reason.value_or("no reason was recorded");
}

}  // namespace

void add_exceptions(Sheet& sheet, const Summarised& run) {
  const Results& results = run.results;
  const CaseNamer namer(run);
  add_remarks(sheet, results, namer, "Unsupported", Ink::kPlain, [](const CaseRecord& record) {
    return remark_if(record.status == Status::kUnsupported, reason_of(record));
  });
  add_remarks(sheet, results, namer, "Detours", Ink::kPlain,
              [](const CaseRecord& record) { return record.detour; });
  add_remarks(sheet, results, namer, "Failed", Ink::kBad, [](const CaseRecord& record) {
    return remark_if(is_failure(record.status),
                     fmt::format("{}: {}", name_of(record.status), reason_of(record)));
  });
  add_remarks(sheet, results, namer, "Disturbed", Ink::kWarning, [](const CaseRecord& record) {
    return remark_if(is_disturbed(record), disturbance_text(record));
  });
  const auto interrupted =
      std::ranges::count(results.cases, Status::kInterrupted, &CaseRecord::status);
  if (interrupted > 0) {
    sheet.heading(
        fmt::format("Interrupted: {} of {} cases not measured", interrupted, results.cases.size()));
  }
}

std::vector<std::string> exceptions_in_short(const Results& results) {
  std::vector<std::string> failed;
  std::map<std::string, std::size_t> disturbed;
  for (const CaseRecord& record : results.cases) {
    if (is_failure(record.status))
      failed.push_back(fmt::format("{} ({})", route_name(record), name_of(record.status)));
    if (is_disturbed(record)) ++disturbed[disturbance_text(record)];
  }
  std::vector<std::string> lines;
  const std::string all = counted(results.cases.size(), "case");
  if (!failed.empty()) {
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> names = commonest_first(failed);
    if (names.size() > kMostNamed) {
      names.resize(kMostNamed);
      names.emplace_back("others");
    }
    lines.push_back(fmt::format("{} of {} failed: {}; the full summary says why", failed.size(),
                                all, listed(names)));
  }
  for (const auto& [cause, cases] : disturbed)
    lines.push_back(fmt::format("{} of {} disturbed: {}", cases, all, cause));
  return lines;
}

}  // namespace glclbench
