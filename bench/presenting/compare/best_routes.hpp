// Different devices side by side, each with its own best route. A mean over the cases that they
// have in common would leave out the routes that only one of them can take.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/presenting/compare/columns.hpp"

namespace glclbench {

// One model of device. Of several runs on it, that with the median time stands for all.
struct BestRoute {
  const PairColumn* column = nullptr;
  const CaseRecord* record = nullptr;
  std::size_t runs = 1;
};

// One clock, at the job and size for which most models have a time.
struct Contest {
  Case job;
  std::vector<BestRoute> entries;  // the best first; never empty
  // A column of each other model, and why it has no time, such as "disturbed".
  std::vector<std::pair<const PairColumn*, std::string_view>> absent;
};

// One for each clock at which an OpenCL route was measured undisturbed. Points into `columns`.
std::vector<Contest> contests_of(std::span<const PairColumn> columns);

// "level", "too close to call", "4.80× slower" or "1.50× the cost".
std::string standing_text(const Contest& contest, const BestRoute& entry);

}  // namespace glclbench
