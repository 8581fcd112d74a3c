// `glclbench csv`: one tidy row for each case.
#pragma once

#include <string>

#include "bench/presenting/commands.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// RFC 4180 records, each ending in CRLF. The columns are the same for every file.
std::string csv_header();
std::string csv_rows(const Results& results, const std::string& file);

// Returns the exit code. Throws BadInput or WriteError.
int run_csv(const CsvOptions& options);

}  // namespace glclbench
