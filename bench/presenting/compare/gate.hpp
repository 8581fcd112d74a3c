// --fail-slower and --strict: whether later files are no worse than the baseline.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "bench/presenting/compare/verdict.hpp"

namespace glclbench {

struct Comparison;

struct Gate {
  double percent = 5;
  bool strict = false;
};

// What the gate makes of one case.
enum class GateMark { kUngated, kPasses, kFails, kNotJudged };

GateMark gate_mark(const Gate& gate, const CaseRecord& baseline, const CaseRecord& record,
                   const std::optional<TimeRatio>& ratio);

struct GateResult {
  enum Outcome { kPassed, kFailed, kNothingCompared };

  Gate asked;
  Outcome outcome = kPassed;
  // The baseline's cases, counted once for each later file.
  std::size_t cases = 0, failures = 0, missing = 0, not_judged = 0;
  std::string verdict;  // one sentence, with those counts
  std::string notes;    // on what could not be checked; may be empty

  [[nodiscard]] std::string message() const {
    return notes.empty() ? verdict : verdict + " " + notes;
  }
};

// Needs the comparison's rows and summaries.
GateResult gate_result(const Gate& gate, const Comparison& comparison);

}  // namespace glclbench
