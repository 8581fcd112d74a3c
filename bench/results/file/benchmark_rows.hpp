// The ok cases as the rows that Google Benchmark reports.
#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

// One row for each case; or, as the library itself gives, one for each repetition followed by their
// aggregates; or those aggregates alone. A single repetition has no aggregates, and keeps its row.
enum class BenchmarkRows { kPerCase, kPerRepetition, kAggregates };

struct BenchmarkRow {
  const CaseRecord* record = nullptr;
  std::size_t family = 0;  // numbers the cases
  std::size_t repetitions = 1, repetition = 0;
  std::string_view aggregate;  // mean, median, stddev or cv; empty for a repetition
  std::uint64_t iterations = 1;
  double real_time = 0, cpu_time = 0;  // in microseconds, or a ratio
  std::vector<std::pair<std::string_view, double>> counters;

  [[nodiscard]] bool is_ratio() const { return aggregate == "cv"; }
};

// Points into `cases`.
std::vector<BenchmarkRow> benchmark_rows(std::span<const CaseRecord> cases, BenchmarkRows rows);

// Of ns, us, ms or s.
double microseconds_per(std::string_view time_unit);

}  // namespace glclbench
