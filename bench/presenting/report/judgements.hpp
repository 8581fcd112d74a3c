// How the runs on a page stand to each other, by the rules of `compare`. The page's scripts only
// look these up, so the two cannot disagree.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "bench/presenting/compare/verdict.hpp"
#include "bench/presenting/inputs/inputs.hpp"
#include "bench/results/analysis/findings.hpp"

namespace glclbench {

// One GL and CL pair of one run.
struct PageDevice {
  const NamedResults* run = nullptr;
  std::vector<Findings> jobs;  // never empty
  std::size_t machine = 0;     // the same for all runs on this hardware

  [[nodiscard]] const MeasuredPair& pair() const { return jobs.front().series; }
  [[nodiscard]] const ContextRecord& context() const { return run->results.context; }
};

// Points into `runs`.
std::vector<PageDevice> page_devices(std::span<const NamedResults> runs);

// Of one job at one size on one device. Other devices are named by their index.
struct SizeJudgement {
  std::vector<std::optional<Verdict>> against_best;  // its best route against each device's best
  std::optional<std::size_t> previous;               // the machine's last sound run before it
  std::map<const CaseRecord*, Verdict> since_previous;
};

using SizeJudgements = std::map<const SizeGroup*, SizeJudgement>;

// Has an entry for every size of every job.
SizeJudgements judge_devices(std::span<const PageDevice> devices);

}  // namespace glclbench
