// Going on with an unfinished run. Pure code.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/plan/plan.hpp"

namespace glclbench {

// Throws BadInput, naming the difference, unless the run in `path` is the one that would start now.
// `now` has the context and the devices.
void check_same_run(const std::string& path, const Results& earlier, const Results& now,
                    const Plan& plan);

// Repetitions that give an ok case's figures again. A file has each repetition's time and cost, but
// only some samples, and the other figures merged.
std::vector<Repetition> repetitions_of(const CaseRecord& record);

}  // namespace glclbench
