#include "bench/measuring/worker/steady_run.hpp"

#include <algorithm>
#include <numeric>

namespace glclbench {
namespace {

constexpr int kLeastFrames = 12;
constexpr int kLeastTurns = 4;
// A rest that is next to nothing need not be known to a share of itself.
constexpr double kFinestShare = 0.004;
// A run that is still this doubtful would be flagged, and gets more patience.
constexpr double kDoubtful = 0.05;
constexpr double kMorePatience = 15;

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

bool long_enough(const SteadyRun& run, double elapsed_s, const RunRule& rule) {
  if (rule.exact_turns > 0) return true;
  const auto known_to = [&](double share) {
    return run.doubt_us <=
           std::max(share * (run.frame_us - rule.load_us), kFinestShare * run.frame_us);
  };
  const double patience_s = rule.patience_s * (known_to(kDoubtful) ? 1 : kMorePatience);
  return elapsed_s >= rule.least_s && (known_to(rule.precision) || elapsed_s >= patience_s);
}

}  // namespace

double end_effect_us(std::span<const double> turns_us) {
  const double mean_us = mean_of(turns_us);
  double behind_us = 0, least_us = 0, most_us = 0;
  for (const double turn_us : turns_us) {
    behind_us += turn_us - mean_us;
    least_us = std::min(least_us, behind_us);
    most_us = std::max(most_us, behind_us);
  }
  return (most_us - least_us) / static_cast<double>(turns_us.size());
}

SteadyRun steady_run(const std::function<void()>& turn, const RunRule& rule,
                     const std::function<void()>& begin, const Now& now) {
  using Seconds = std::chrono::duration<double>;
  const auto filling = now();
  do {
    turn();
  } while (Seconds(now() - filling).count() < rule.warm_up_s);
  SteadyRun run;
  std::size_t turns = rule.exact_turns > 0
                          ? rule.exact_turns
                          : std::max(kLeastTurns, (kLeastFrames + rule.depth - 1) / rule.depth);
  begin();
  const auto start = now();
  // Each reading of the clock ends one turn and starts the next, so no time falls between them.
  for (auto last = start;; turns += turns / 8 + 1) {
    while (run.turns_us.size() < turns) {
      turn();
      const auto reading = now();
      run.turns_us.push_back(Seconds(reading - last).count() * 1e6 / rule.depth);
      last = reading;
    }
    run.frame_us = mean_of(run.turns_us);
    run.doubt_us = end_effect_us(run.turns_us);
    if (long_enough(run, Seconds(last - start).count(), rule)) return run;
  }
}

}  // namespace glclbench
