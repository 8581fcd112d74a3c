// `glclbench csv`: one tidy row for each case.
#pragma once

#include <string>
#include <vector>

#include "bench/presenting/inputs/inputs.hpp"

namespace glclbench {

// RFC 4180 records, each ending in CRLF. Axes and stages that only the files know come last.
std::string csv_table(const std::vector<NamedResults>& files);

}  // namespace glclbench
