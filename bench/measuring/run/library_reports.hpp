// A run's results in the formats that Google Benchmark's flags name.
#pragma once

#include <string>

#include "bench/results/file/benchmark_rows.hpp"

namespace glclbench {

struct ReportStyle {
  std::string format = "json";  // the result file; or the library's "csv" or "console"
  BenchmarkRows rows = BenchmarkRows::kPerCase;
  std::string time_unit = "us";
  bool tabular = false, colour = false;  // console only
};

std::string report_text(const Results& results, const ReportStyle& style);

}  // namespace glclbench
