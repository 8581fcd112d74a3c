#include "bench/presenting/compare/best_routes.hpp"

#include <algorithm>
#include <map>

#include "bench/base/lists.hpp"
#include "bench/presenting/compare/verdict.hpp"
#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// A column's cases of one job.
struct Attempt {
  const CaseRecord* best = nullptr;
  std::string_view barred;
};

// A job, and the method by which it was timed.
using TimedJob = std::pair<Case, std::string>;

InOrder<TimedJob, Attempt> attempts_of(const PairColumn& column) {
  InOrder<TimedJob, Attempt> attempts;
  for (const auto& [key, record] : column.cases) {
    if (!is_route(*record) || !is_measured(*record)) continue;
    Attempt& attempt = attempts[{job_of(*record), column.method(*record)}];
    if (attempt.best == nullptr || rank_of(record) < rank_of(attempt.best)) attempt.best = record;
    // A barred case that looks slow may be the true winner.
    if (attempt.barred.empty()) attempt.barred = barring_flag(*record);
  }
  return attempts;
}

// What the models made of one job. A model is known by its first column.
struct Starters {
  std::map<const PairColumn*, std::vector<BestRoute>> timed;
  std::map<const PairColumn*, std::string_view> barred;
};

double time_of(const BestRoute& entry) { return ranked_us(*entry.record); }

Contest contest_at(const Case& job, Starters starters, std::span<const PairColumn* const> models) {
  Contest contest{job};
  for (const PairColumn* model : models) {
    std::vector<BestRoute>& runs = starters.timed[model];
    if (runs.empty()) {
      contest.absent.emplace_back(
          model, starters.barred.contains(model) ? starters.barred[model] : "no time");
      continue;
    }
    std::ranges::stable_sort(runs, {}, time_of);
    contest.entries.emplace_back(runs[(runs.size() - 1) / 2]).runs = runs.size();
  }
  std::ranges::stable_sort(contest.entries, {}, time_of);
  return contest;
}

}  // namespace

std::vector<Contest> contests_of(std::span<const PairColumn> columns) {
  std::vector<const PairColumn*> models;
  InOrder<Case, InOrder<TimedJob, Starters>> clocks;
  for (const PairColumn& column : columns) {
    if (column.cl == nullptr) continue;
    const auto known = std::ranges::find_if(models, [&](const PairColumn* model) {
      return model->same_model(column) && model->emulated == column.emulated;
    });
    const PairColumn* model = known != models.end() ? *known : models.emplace_back(&column);
    for (const auto& [job, attempt] : attempts_of(column)) {
      Starters& starters = clocks[only(job.first, question_axes())][job];
      if (attempt.barred.empty()) {
        starters.timed[model].push_back({&column, attempt.best});
      } else {
        starters.barred[model] = attempt.barred;
      }
    }
  }
  std::vector<Contest> contests;
  for (const auto& [clock, jobs] : clocks) {
    const auto& [job, starters] = *std::ranges::max_element(jobs, {}, [](const auto& entry) {
      return std::pair(entry.second.timed.size(), quoting_rank(entry.first.first.size()));
    });
    if (!starters.timed.empty()) contests.push_back(contest_at(job.first, starters, models));
  }
  return contests;
}

std::string standing_text(const Contest& contest, const BestRoute& entry) {
  const CaseRecord& best = *contest.entries.front().record;
  const double ratio = compared_us(*entry.record) / compared_us(best);
  if (ratio <= kSameWithin) return "level";
  if (too_close_to_call(best, *entry.record)) return "too close to call";
  return figure_text(ratio) + (ranks_by_cost(best) ? "× the cost" : "× slower");
}

}  // namespace glclbench
