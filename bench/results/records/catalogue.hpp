// What a result file says about the names that it uses, so that its readers need know none of them.
#pragma once

#include "bench/results/records/records.hpp"

namespace glclbench {

// Adds this build's entry for every strategy, stage and kind of limit that has none, and a bare one
// for any other strategy among the cases. Afterwards each strategy has a marker, and each strategy
// and stage a colour of its own.
void complete_catalogue(Results& results);

}  // namespace glclbench
