// The outcome of comparing result files, before it is formatted.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/presenting/compare/best_routes.hpp"
#include "bench/presenting/compare/columns.hpp"
#include "bench/presenting/compare/moved_limits.hpp"
#include "bench/presenting/compare/ranking.hpp"
#include "bench/presenting/compare/verdict.hpp"

namespace glclbench {

// --fail-slower and --strict: whether later files are no worse than the baseline.
struct Gate {
  double percent = 5;
  bool strict = false;
};

// What the gate makes of one case.
enum class GateMark { kUngated, kPasses, kFails, kNotJudged };

GateMark gate_mark(const Gate& gate, const CaseRecord& baseline, const CaseRecord& record,
                   const std::optional<TimeRatio>& ratio);

struct GateResult {
  enum Outcome { kPassed, kFailed, kNothingCompared };
  Gate asked;
  Outcome outcome = kPassed;
  // The baseline's cases, counted once for each later file.
  std::size_t cases = 0, failures = 0, missing = 0, not_judged = 0;
  std::string verdict;  // one sentence, with those counts
  std::string notes;    // on what could not be checked; may be empty

  [[nodiscard]] std::string message() const {
    return notes.empty() ? verdict : verdict + " " + notes;
  }
};

// One case in one column.
struct ComparedCell {
  std::string key;
  const CaseRecord* record = nullptr;
  const CaseRecord* baseline = nullptr;
  std::optional<TimeRatio> ratio;  // only where both are ok
  GateMark gate = GateMark::kUngated;
  std::optional<MovedLimit> moved_limit;
  bool excused = false;  // it would fail the gate, but for that limit
};

using CellList = std::vector<const ComparedCell*>;

struct ComparedRow {
  std::string key;
  std::map<std::size_t, ComparedCell> cells;  // by column; only those that have the case
};

struct FactChange {
  std::string_view name;
  std::string baseline, value;
};

// One column against its baseline.
struct ColumnSummary {
  std::size_t column = 0, baseline = 0;
  std::size_t compared = 0, without_interval = 0;
  std::size_t averaged = 0;                        // those compared and not barred
  std::map<std::string_view, std::size_t> barred;  // the others, by TimeRatio::barred
  std::array<CellList, kVerdictNames.size()> verdicts;
  std::optional<double> geometric_mean;
  std::vector<FactChange> differences;
  std::vector<std::string> only_in_baseline;
  CellList only_here, newly_ok, no_longer_ok;
  CellList newly_failing;  // the baseline has neither a time nor a failure
  CellList gate_failures, not_judged;

  [[nodiscard]] const CellList& called(Verdict verdict) const {
    return verdicts.at(static_cast<std::size_t>(verdict));
  }
};

// It points into itself, so it is not to be copied.
struct Comparison {
  std::span<const NamedResults> files;
  std::vector<PairColumn> columns;
  std::vector<ComparedRow> rows;  // in order of first appearance
  std::vector<ColumnSummary> summaries;
  std::vector<std::string> pairs_only_in_baseline;  // ids of columns
  std::vector<Standing> ranking;
  bool one_model = true;          // every column is of its baseline's model, so means are fair
  std::vector<Contest> contests;  // where that is not so
  std::optional<GateResult> gate;
};

// Needs the comparison's rows and summaries.
GateResult gate_result(const Gate& gate, const Comparison& comparison);

// The first file is the baseline. The result points into `files`. Throws BadInput.
Comparison compare_files(std::span<const NamedResults> files, std::optional<Gate> gate = {});

}  // namespace glclbench
