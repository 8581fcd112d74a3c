// A run's results as text for a terminal.
#pragma once

#include <optional>
#include <string>

#include "bench/base/sheet.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// The devices, a ranking for each size, what did not run, limits, fits, warnings and the answer. A
// run of many series has no rankings and fits unless `all_tables` is set.
std::string summary_text(const Results& results, std::optional<double> budget_us, SheetStyle style,
                         bool all_tables = false);

}  // namespace glclbench
