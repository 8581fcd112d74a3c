#include "bench/presenting/compare/comparison.hpp"

#include <cmath>

#include "bench/base/lists.hpp"

namespace glclbench {
namespace {

const CaseRecord* find_case(const std::vector<PairColumn>& columns, const PairColumn& column,
                            const std::string& key) {
  if (const auto own = column.by_key.find(key); own != column.by_key.end()) return own->second;
  const PairColumn& first = columns[column.first_of_gl];
  const auto shared = first.by_key.find(key);
  return shared != first.by_key.end() && !shared->second->cl_device ? shared->second : nullptr;
}

void meet_baseline(ComparedCell& cell, const PairColumn& column, const PairColumn& baseline,
                   const std::optional<Gate>& gate, MovedLimits& limits) {
  if (is_measured(*cell.baseline) && is_measured(*cell.record)) {
    cell.ratio = compare_cases(*cell.baseline, *cell.record,
                               baseline.method(*cell.baseline) == column.method(*cell.record));
    cell.moved_limit = limits.find(baseline, *cell.baseline, column, *cell.record, *cell.ratio);
  }
  // An extra pair is expected to differ. Its cases without a CL device are the file's only ones.
  const bool same_gl =
      column.gl != nullptr && baseline.gl != nullptr && column.gl->name == baseline.gl->name;
  if (gate && (column.successor || (!cell.record->cl_device && same_gl))) {
    cell.gate = gate_mark(*gate, *cell.baseline, *cell.record, cell.ratio);
  }
  // A driver that got slower moves the limits too, and that is what a gate is for.
  cell.excused =
      cell.gate == GateMark::kFails && cell.moved_limit && cell.moved_limit->same_machine;
  if (cell.excused) cell.gate = GateMark::kNotJudged;
}

std::vector<ComparedRow> compared_rows(const std::vector<PairColumn>& columns,
                                       const std::optional<Gate>& gate) {
  InOrder<std::string, decltype(ComparedRow::cells)> rows;
  MovedLimits limits;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const PairColumn& column = columns[i];
    for (const auto& [key, record] : column.cases) {
      ComparedCell& cell = rows[key][i] = {key, record};
      if (!column.baseline) continue;
      cell.baseline = find_case(columns, columns[*column.baseline], key);
      if (cell.baseline != nullptr)
        meet_baseline(cell, column, columns[*column.baseline], gate, limits);
    }
  }
  return transformed(rows, [](const auto& row) { return ComparedRow{row.first, row.second}; });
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

void file_cell(ColumnSummary& summary, const ComparedCell& cell) {
  if (cell.gate == GateMark::kFails) summary.gate_failures.push_back(&cell);
  if (cell.gate == GateMark::kNotJudged) summary.not_judged.push_back(&cell);
  if (cell.baseline == nullptr) {
    summary.only_here.push_back(&cell);
  } else if (cell.ratio) {
    ++summary.compared;
    summary.verdicts.at(static_cast<std::size_t>(cell.ratio->verdict)).push_back(&cell);
    if (!cell.ratio->interval) ++summary.without_interval;
  } else if (is_measured(*cell.baseline)) {
    summary.no_longer_ok.push_back(&cell);
  } else if (is_measured(*cell.record)) {
    summary.newly_ok.push_back(&cell);
  } else if (is_failure(cell.record->status) && !is_failure(cell.baseline->status)) {
    summary.newly_failing.push_back(&cell);
  }
}

ColumnSummary summarize_column(const Comparison& comparison, std::size_t index,
                               std::size_t baseline_index) {
  const PairColumn& column = comparison.columns[index];
  ColumnSummary summary{index, baseline_index};
  summary.differences = fact_changes(comparison.columns[baseline_index], column);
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
    file_cell(summary, cell);
    if (!cell.ratio) continue;
    if (!cell.ratio->barred.empty()) {
      ++summary.barred[cell.ratio->barred];
    } else {
      ++summary.averaged;
      log_sum += std::log(cell.ratio->ratio);
    }
  }
  if (summary.averaged > 0) {
    summary.geometric_mean = std::exp(log_sum / static_cast<double>(summary.averaged));
  }
  return summary;
}

std::vector<std::string> unmatched_pairs(const Comparison& comparison) {
  const auto used = transformed(comparison.summaries, &ColumnSummary::baseline);
  std::vector<std::string> unmatched;
  for (std::size_t i = 0; i < comparison.columns.size(); ++i) {
    const PairColumn& column = comparison.columns[i];
    if (!column.baseline && !contains(used, i)) unmatched.push_back(column.id);
  }
  return unmatched;
}

}  // namespace

Comparison compare_files(std::span<const NamedResults> files, std::optional<Gate> gate) {
  Comparison comparison{files, pair_columns(files)};
  comparison.rows = compared_rows(comparison.columns, gate);
  for (std::size_t i = 0; i < comparison.columns.size(); ++i) {
    if (const std::optional<std::size_t> baseline = comparison.columns[i].baseline) {
      comparison.summaries.push_back(summarize_column(comparison, i, *baseline));
      comparison.one_model &= comparison.columns[i].same_model(comparison.columns[*baseline]);
    }
  }
  comparison.pairs_only_in_baseline = unmatched_pairs(comparison);
  comparison.ranking = rank_columns(comparison.columns);
  if (!comparison.one_model) comparison.contests = contests_of(comparison.columns);
  if (gate) comparison.gate = gate_result(*gate, comparison);
  return comparison;
}

}  // namespace glclbench
