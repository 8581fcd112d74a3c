// Whether a case changed because the machine under it did.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "bench/presenting/compare/columns.hpp"
#include "bench/presenting/compare/verdict.hpp"
#include "bench/results/analysis/limits.hpp"

namespace glclbench {

struct MovedLimit {
  std::string label;          // "GL readback, direct"
  double ratio = 1;           // over the baseline's
  bool same_machine = false;  // with the same drivers, so that no upgrade can be the cause
};

class MovedLimits {
 public:
  // A main step of the route whose limit moved clearly, and so far that the case's own change is no
  // more than that. Both cases must be measured.
  std::optional<MovedLimit> find(const PairColumn& baseline, const CaseRecord& before,
                                 const PairColumn& column, const CaseRecord& after,
                                 const TimeRatio& ratio);

 private:
  const LimitIndex& limits_of(const PairColumn& column);

  std::map<const NamedResults*, LimitIndex> limits_;
};

}  // namespace glclbench
