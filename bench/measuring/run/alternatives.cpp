#include "bench/measuring/run/alternatives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/results/analysis/series.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

std::string host_route_to_try(const CaseList& rivals) {
  for (const StrategyInfo& strategy : all_strategies()) {
    const bool tried = std::ranges::any_of(rivals, [&](const CaseRecord* rival) {
      return rival->strategy == strategy.name && rival->status != Status::kInterrupted;
    });
    if (strategy.route == Route::kHost && !tried) {
      return fmt::format("try {}, which goes through host memory", strategy.name);
    }
  }
  return "";
}

}  // namespace

std::vector<std::string> alternatives(std::span<const CaseRecord> cases) {
  std::map<std::pair<int, Case>, CaseList> jobs;
  for (const CaseRecord& record : cases) {
    if (is_route(record)) jobs[{record.pair, job_of(record)}].push_back(&record);
  }
  // The route that wins most often is named wherever it worked, so that equal reasons stay equal.
  std::map<std::pair<int, std::string>, int> wins;
  for (const auto& [job, rivals] : jobs) {
    const CaseRecord* winner = *std::ranges::min_element(rivals, {}, rank_of);
    if (is_measured(*winner)) ++wins[{winner->pair, winner->strategy}];
  }
  std::vector<std::string> words(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].status != Status::kUnsupported) continue;
    const CaseList& rivals = jobs[{cases[i].pair, job_of(cases[i])}];
    const auto other = std::ranges::max_element(rivals, {}, [&](const CaseRecord* rival) {
      return rival->status == Status::kOk ? wins[{rival->pair, rival->strategy}] : -1;
    });
    const bool works = other != rivals.end() && (*other)->status == Status::kOk;
    words[i] = works ? (*other)->strategy + " works here" : host_route_to_try(rivals);
  }
  return words;
}

}  // namespace glclbench
