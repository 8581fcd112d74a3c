// What the commands that read result files are asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace glclbench {

// Each `filter` is one that NameFilter accepts; an empty one passes every case.

struct ShowOptions {
  std::string file;
  std::optional<double> budget_us;
  std::string filter;
  bool tables = false;  // every size table, however many series there are
};

struct CompareOptions {
  std::vector<std::string> files;  // two or more; the first is the baseline
  std::string format = "table";    // or "markdown", "json"
  std::optional<double> fail_slower_percent;
  std::string out = "-";
  std::string filter;
  bool strict = false;
};

struct ReportOptions {
  std::vector<std::string> files;
  std::string out;
  std::string filter;
};

struct CsvOptions {
  std::vector<std::string> files;
  std::string out = "-";
  std::string filter;
};

}  // namespace glclbench
