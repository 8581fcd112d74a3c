// A series' findings in words, for the terminal and the page to lay out.
#pragma once

#include <string>
#include <vector>

#include "bench/results/analysis/findings.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

struct ConclusionRow {
  std::string size;
  std::string route, time;   // the best OpenCL route, and its time or cost
  std::string lead;          // over the next route, or "too close to call with ..."
  std::string baseline;      // how it stands against the baseline; empty without one
  std::string answer, held;  // on a busy GPU: when its answer comes, and held_us
  std::size_t ties = 0;      // the routes that `lead` names as too close to call
};

struct Conclusion {
  std::string question;  // that the series answers: an idle or a busy GPU, one way or round trip
  std::string headline;
  std::string baseline_name;             // empty if no row has a baseline
  std::vector<ConclusionRow> rows;       // one for each size with a measured route
  std::vector<ConclusionRow> stretches;  // one for each stretch, with the figures of its last size
  std::vector<std::string> notes;
  std::string caution;  // empty unless there are too few repetitions
};

// The axes of which `question` speaks.
AxisMembers question_axes();

// Every text is printable().
Conclusion conclusion_of(const Results& results, const Findings& findings);

}  // namespace glclbench
