// What the figures say: who wins at each size, and whether the lead is more than noise.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/analysis/series.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// Fewer repetitions than this say too little about the noise between processes.
inline constexpr std::size_t kTrustedRepetitions = 3;

// Whether the ranges of two measured cases' repetitions overlap. With too few repetitions a range
// is at least 5% either side of the median. Costs that differ negligibly overlap too.
bool too_close_to_call(const CaseRecord& a, const CaseRecord& b);

struct SplitFinding {
  const CaseRecord* split = nullptr;
  const CaseRecord* single = nullptr;  // the strategy on its best single CL device, if measured
};

// Only measured cases appear here. Lists have the fastest first.
struct SizeFinding {
  int width = 0, height = 0;
  bool disturbed = false;            // a case was, so nothing is concluded and the rest is empty
  CaseList leaders;                  // the best OpenCL route, and those too close to it to call
  const CaseRecord* next = nullptr;  // the best of the other routes
  const CaseRecord* baseline = nullptr;  // the same work without OpenCL
  CaseList within_budget, over_budget;   // by p95; both are empty without a budget
  std::vector<SplitFinding> splits;
};

// Neighbouring sizes at all of which the same strategies are among the leaders. A new stretch
// starts only where none of them is, so a tie never counts as a change of winner.
struct Stretch {
  std::size_t first = 0, last = 0;  // indices into Findings::sizes
  std::vector<std::string> winners;
  bool by_default = false;  // the winners before were not measured at `first`
};

struct Findings {
  Series series;
  std::vector<SizeFinding> sizes;  // those at which something was measured
  std::vector<Stretch> stretches;
  std::size_t repetitions = 0;  // the fewest that a measured case has
  std::optional<double> budget_us;
};

// One for each series. Points into `results`, which must outlive it.
std::vector<Findings> findings_of(const Results& results, std::optional<double> budget_us);

}  // namespace glclbench
