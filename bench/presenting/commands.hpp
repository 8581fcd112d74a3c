// The commands that read result files, and what they are asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/format.hpp"

namespace glclbench {

struct ReaderOptions {
  std::vector<std::string> files;
  std::string filter;  // one that NameFilter accepts; an empty one passes every case
  std::string out = "-";
  std::vector<Size> sizes;  // none: every size
};

struct ShowOptions : ReaderOptions {
  std::optional<double> budget_us;
  bool tables = false;  // every size table, however many series there are
  bool brief = false;
};

// The first file is the baseline.
struct CompareOptions : ReaderOptions {
  std::string format = "table";  // or "markdown", "json", "junit"
  std::optional<double> fail_slower_percent;
  bool strict = false;
};

struct ReportOptions : ReaderOptions {};
struct CsvOptions : ReaderOptions {};

// Each returns the exit code, and throws BadInput or WriteError.
int run_show(const ShowOptions& options);
int run_compare(const CompareOptions& options);
int run_report(const ReportOptions& options);
int run_csv(const CsvOptions& options);

}  // namespace glclbench
