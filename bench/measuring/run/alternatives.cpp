#include "bench/measuring/run/alternatives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/results/axes.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

using Rivals = std::vector<const CaseRecord*>;

std::string host_route_to_try(const Rivals& rivals) {
  for (const StrategyInfo& strategy : all_strategies()) {
    const bool tried = std::any_of(rivals.begin(), rivals.end(), [&](const CaseRecord* rival) {
      return rival->strategy == strategy.name && rival->status != Status::kInterrupted;
    });
    if (strategy.route == Route::kHost && !tried) {
      return fmt::format("try {}, which goes through host memory", strategy.name);
    }
  }
  return "";
}

// The ok case with the least `rank`, or null.
const CaseRecord* best_of(const Rivals& rivals, const auto& rank) {
  const CaseRecord* best = nullptr;
  for (const CaseRecord* rival : rivals) {
    if (rival->status == Status::kOk && (best == nullptr || rank(*rival) < rank(*best)))
      best = rival;
  }
  return best;
}

}  // namespace

std::vector<std::string> alternatives(std::span<const CaseRecord> cases) {
  std::map<std::pair<int, Case>, Rivals> jobs;
  for (const CaseRecord& record : cases) {
    if (record.uses_opencl && !record.split) jobs[{record.pair, job_of(record)}].push_back(&record);
  }
  // The route that wins most often is named wherever it worked, so that equal reasons stay equal.
  std::map<std::pair<int, std::string>, int> wins;
  for (const auto& [job, rivals] : jobs) {
    const CaseRecord* winner = best_of(rivals, [](const CaseRecord& of) { return of.median_us; });
    if (winner != nullptr) ++wins[{winner->pair, winner->strategy}];
  }
  std::vector<std::string> words(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].status != Status::kUnsupported) continue;
    const Rivals& rivals = jobs[{cases[i].pair, job_of(cases[i])}];
    const CaseRecord* other = best_of(rivals, [&](const CaseRecord& of) {
      return -wins[{of.pair, of.strategy}];
    });
    words[i] = other != nullptr ? other->strategy + " works here" : host_route_to_try(rivals);
  }
  return words;
}

}  // namespace glclbench
