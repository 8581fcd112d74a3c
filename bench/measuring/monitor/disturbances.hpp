// Decides which repetitions of one pair of devices were disturbed. A measurement shows that the
// machine was slow, and the sensors only name the cause. docs/trust.md has the rules. Pure code.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "bench/measuring/monitor/monitor.hpp"
#include "bench/measuring/protocol/messages.hpp"

namespace glclbench {

// One measurement of a case. The attempts that are kept are its repetitions.
struct Attempt {
  std::size_t of_case = 0;
  double figure_us = 0;
  std::optional<double> cost_us;
  Yardstick yardstick;  // zeros where nothing was read
  Conditions conditions;
};

class Disturbances {
 public:
  // `attempts` are in the order of time, and must outlive this. A case keeps `repetitions` of them.
  Disturbances(std::span<const Attempt> attempts, std::span<const Conditions> of_limits,
               int repetitions);

  // The places, among a case's own attempts, of those that it keeps.
  [[nodiscard]] std::vector<std::size_t> kept(std::size_t of_case) const;

  // Gives a measured case its GPU's state and, if it was disturbed, the cause and the flag.
  void apply(std::size_t of_case, CaseRecord& record) const;

  // Whether the case looks too fast beside limits that another process may have slowed.
  [[nodiscard]] bool doubts_limits(const CaseRecord& record) const;

  // The cases to measure again, the worst first. Before them comes one that had the machine at its
  // best, to show whether that can still be had.
  [[nodiscard]] std::vector<std::size_t> retakes() const;

  // For the run's warnings: what was measured again, what to do, and what is normal here.
  [[nodiscard]] std::vector<std::string> remarks() const;

  enum Cause { kGpuShared, kThrottled, kGpuSlow, kCpusShared, kHostSlow };
  using Causes = std::set<Cause>;

 private:
  struct Choice {
    std::vector<std::size_t> all, kept;  // places in `attempts_`
    std::size_t spoilt = 0;              // of the kept ones
    Causes causes;                       // of those

    // Fewer than half of the repetitions cannot move their median far.
    [[nodiscard]] bool disturbed() const { return spoilt > 0 && 2 * spoilt >= kept.size(); }
  };

  void find_slow_attempts();
  void choose(Choice& choice, std::size_t repetitions);
  [[nodiscard]] bool slow_by_itself(const Choice& choice) const;

  std::span<const Attempt> attempts_;
  std::set<std::string> usual_reasons_;  // for throttling, which the GPU gives at its best too
  std::vector<Causes> slow_;             // for each attempt, why the machine was
  std::map<std::size_t, Choice> choices_;
  Causes of_limits_, of_dropped_;
  std::size_t dropped_ = 0;
};

}  // namespace glclbench
