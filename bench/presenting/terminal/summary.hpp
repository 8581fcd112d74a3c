// A run's results as text for a terminal.
#pragma once

#include <optional>
#include <string>

#include "bench/base/sheet.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

enum class Detail {
  kBrief,  // only the devices, the warnings and the answer
  kUsual,  // a run of many series has no rankings and fits
  kAllTables,
};

// The devices, the routes, a ranking for each size, what did not run, limits, fits, warnings and
// the answer.
std::string summary_text(const Results& results, std::optional<double> budget_us, SheetStyle style,
                         Detail detail = Detail::kUsual);

}  // namespace glclbench
