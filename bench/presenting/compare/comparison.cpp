#include "bench/presenting/compare/comparison.hpp"

#include <cmath>
#include <set>

namespace glclbench {
namespace {

const CaseRecord* find_case(const std::vector<PairColumn>& columns, const PairColumn& column,
                            const std::string& key) {
  if (const auto own = column.by_key.find(key); own != column.by_key.end()) return own->second;
  const PairColumn& first = columns[column.first_of_gl];
  const auto shared = first.by_key.find(key);
  return shared != first.by_key.end() && !shared->second->cl_device ? shared->second : nullptr;
}

std::optional<CaseTimes> times_of(const CaseRecord* record) {
  if (record == nullptr || record->status != Status::kOk || !record->median_us) return std::nullopt;
  return CaseTimes{*record->median_us, record->repetition_medians_us};
}

std::vector<ComparedRow> compared_rows(const std::vector<PairColumn>& columns) {
  std::vector<ComparedRow> rows;
  std::unordered_map<std::string, std::size_t> row_of;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::optional<std::size_t> baseline = columns[i].baseline;
    for (const CaseRecord* record : columns[i].cases) {
      const std::string key = case_key(*record);
      const auto [entry, added] = row_of.try_emplace(key, rows.size());
      if (added) rows.push_back({key});
      ComparedCell cell{record, baseline ? find_case(columns, columns[*baseline], key) : nullptr};
      const std::optional<CaseTimes> before = times_of(cell.baseline), after = times_of(record);
      if (before && after) cell.ratio = compare_times(*before, *after);
      rows[entry->second].cells.emplace(i, cell);
    }
  }
  return rows;
}

std::vector<FactChange> fact_changes(const PairColumn& baseline, const PairColumn& column) {
  const std::vector<MachineFact> before = baseline.facts(), after = column.facts();
  std::vector<FactChange> changes;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i].value != after[i].value) {
      changes.push_back({before[i].name, before[i].value, after[i].value});
    }
  }
  return changes;
}

bool fails_gate(const TimeRatio& ratio, double percent) {
  if (ratio.interval) return ratio.surely_slower_by(percent);
  return ratio.ratio > kUnrepeatedMargin * (1 + percent / 100);
}

ColumnSummary summarize_column(const Comparison& comparison, std::size_t index,
                               std::size_t baseline_index) {
  const PairColumn& column = comparison.columns[index];
  const PairColumn& baseline = comparison.columns[baseline_index];
  const std::optional<double> gate = comparison.fail_slower_percent;
  ColumnSummary summary{index, baseline_index};
  summary.differences = fact_changes(baseline, column);
  double log_sum = 0;
  for (const ComparedRow& row : comparison.rows) {
    const auto found = row.cells.find(index);
    if (found == row.cells.end()) {
      if (row.cells.contains(baseline_index) &&
          find_case(comparison.columns, column, row.key) == nullptr) {
        summary.only_in_baseline.push_back(row.key);
      }
      continue;
    }
    const ComparedCell& cell = found->second;
    const CaseRemark remark{row.key, cell.record, cell.ratio};
    // An extra pair is expected to differ. Its cases without a CL device are the file's only ones.
    const bool gated = gate && (column.successor ||
                                (!cell.record->cl_device && column.gl != nullptr &&
                                 baseline.gl != nullptr && column.gl->name == baseline.gl->name));
    if (cell.baseline == nullptr) {
      summary.only_here.push_back(row.key);
    } else if (const std::optional<TimeRatio> ratio = cell.ratio) {
      ++summary.compared;
      ++summary.verdicts.at(static_cast<std::size_t>(ratio->verdict));
      if (!ratio->interval) ++summary.without_interval;
      log_sum += std::log(ratio->ratio);
      if (gated && fails_gate(*ratio, gate.value_or(0))) {
        summary.gate_failures.push_back(remark);
      }
    } else if (cell.baseline->status == Status::kOk) {
      summary.no_longer_ok.push_back(remark);
      if (gated) summary.gate_failures.push_back(remark);
    } else if (cell.record->status == Status::kOk) {
      summary.newly_ok.push_back(row.key);
    }
  }
  if (summary.compared > 0) {
    summary.geometric_mean = std::exp(log_sum / static_cast<double>(summary.compared));
  }
  return summary;
}

std::vector<std::string> unmatched_pairs(const Comparison& comparison) {
  std::vector<bool> used(comparison.columns.size());
  for (const ColumnSummary& summary : comparison.summaries) used[summary.baseline] = true;
  std::vector<std::string> unmatched;
  for (std::size_t i = 0; i < used.size(); ++i) {
    const PairColumn& column = comparison.columns[i];
    if (!column.baseline && !used[i]) unmatched.push_back(column.id);
  }
  return unmatched;
}

// A gate must not pass a file that it could not compare at all.
GateOutcome gate_outcome(const Comparison& comparison, std::size_t later_files) {
  std::set<const ComparedFile*> compared;
  for (const ColumnSummary& summary : comparison.summaries) {
    if (!summary.gate_failures.empty()) return GateOutcome::kFailed;
    if (summary.compared > 0) compared.insert(comparison.columns[summary.column].file);
  }
  return compared.size() == later_files ? GateOutcome::kPassed : GateOutcome::kNothingCompared;
}

}  // namespace

Comparison compare_files(std::span<const ComparedFile> files,
                         std::optional<double> fail_slower_percent) {
  Comparison comparison;
  comparison.fail_slower_percent = fail_slower_percent;
  comparison.columns = pair_columns(files);
  comparison.rows = compared_rows(comparison.columns);
  for (std::size_t i = 0; i < comparison.columns.size(); ++i) {
    if (const std::optional<std::size_t> baseline = comparison.columns[i].baseline) {
      comparison.summaries.push_back(summarize_column(comparison, i, *baseline));
    }
  }
  comparison.pairs_only_in_baseline = unmatched_pairs(comparison);
  if (fail_slower_percent) comparison.gate = gate_outcome(comparison, files.size() - 1);
  return comparison;
}

}  // namespace glclbench
