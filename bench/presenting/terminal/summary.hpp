// A run's results as text for a terminal of 100 columns.
#pragma once

#include <optional>
#include <string>

#include "bench/presenting/commands.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// The devices, a ranking for each size, what did not run, limits, fits, warnings and the answer.
std::string summary_text(const Results& results, std::optional<double> budget_us, bool colour);

// Whether `fd` is a terminal, NO_COLOR is unset or empty, and TERM is not `dumb`.
bool wants_colour(int fd);

// `glclbench show`: prints the summary of a saved file. Throws BadInput and WriteError.
int run_show(const ShowOptions& options);

}  // namespace glclbench
