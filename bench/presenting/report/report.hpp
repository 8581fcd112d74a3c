// One self-contained page of charts from result files.
#pragma once

#include "bench/presenting/commands.hpp"

namespace glclbench {

// `glclbench report`. Throws BadInput and WriteError.
int run_report(const ReportOptions& options);

}  // namespace glclbench
