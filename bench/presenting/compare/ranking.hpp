// Ranks many columns, whichever of them is the baseline, and finds those slow among their twins.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "bench/presenting/compare/columns.hpp"

namespace glclbench {

// How a column's cases without a barring_flag() stand against the typical ones of some columns: for
// each case that two of them measured by one method, the one with the median time.
struct RelativeTime {
  double ratio = 1;  // the geometric mean
  const CaseRecord* worst = nullptr;
  const CaseRecord* worst_typical = nullptr;
};

// Twins are the columns whose GL and CL devices have the same names.
struct Standing {
  std::size_t column = 0;
  std::optional<RelativeTime> overall, among_twins;
  std::size_t twins = 0;  // the others that have a time
  bool slow = false;      // further behind its twins than their own spread explains
};

// One for each column: the fastest first, and those without a time last.
std::vector<Standing> rank_columns(std::span<const PairColumn> columns);

}  // namespace glclbench
