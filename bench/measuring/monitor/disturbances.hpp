// What the conditions of a run's requests mean for its cases. Pure code.
#pragma once

#include <span>

#include "bench/measuring/monitor/monitor.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// Gives a measured case its GPU's state and, if it was disturbed, the cause and the flag. The
// conditions are those of its repetitions, and of the limits from which its bound comes.
void apply_conditions(CaseRecord& record, std::span<const Conditions> of_repetitions,
                      std::span<const Conditions> of_limits);

}  // namespace glclbench
