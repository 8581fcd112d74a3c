// The outcome of comparing result files, before it is formatted.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/presenting/compare/columns.hpp"
#include "bench/presenting/compare/verdict.hpp"

namespace glclbench {

// One case in one column.
struct ComparedCell {
  const CaseRecord* record = nullptr;
  const CaseRecord* baseline = nullptr;
  std::optional<TimeRatio> ratio;  // only where both are ok
};

struct ComparedRow {
  std::string key;
  std::map<std::size_t, ComparedCell> cells;  // by column; only those that have the case
};

struct FactChange {
  std::string_view name;
  std::string baseline, value;
};

// A case and what is to be said about it.
struct CaseRemark {
  std::string key;
  const CaseRecord* record = nullptr;
  std::optional<TimeRatio> ratio;
};

// One column against its baseline.
struct ColumnSummary {
  std::size_t column = 0, baseline = 0;
  std::size_t compared = 0;
  std::size_t without_interval = 0;
  std::array<std::size_t, kVerdictNames.size()> verdicts{};
  std::optional<double> geometric_mean;
  std::vector<FactChange> differences;
  std::vector<std::string> only_in_baseline, only_here, newly_ok;
  std::vector<CaseRemark> no_longer_ok;
  std::vector<CaseRemark> gate_failures;
};

// Without an interval, the gate fails a case at this many times the time that it allows.
inline constexpr double kUnrepeatedMargin = 3;

enum class GateOutcome { kNotAsked, kPassed, kFailed, kNothingCompared };

struct Comparison {
  std::vector<PairColumn> columns;
  std::vector<ComparedRow> rows;  // in order of first appearance
  std::vector<ColumnSummary> summaries;
  std::vector<std::string> pairs_only_in_baseline;  // ids of columns
  std::optional<double> fail_slower_percent;
  GateOutcome gate = GateOutcome::kNotAsked;
};

// The first file is the baseline. The result points into `files`. Throws BadInput.
Comparison compare_files(std::span<const ComparedFile> files,
                         std::optional<double> fail_slower_percent = std::nullopt);

}  // namespace glclbench
