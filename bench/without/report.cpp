// Takes the place of report/report.cpp in a build without Chart.js.
#include <stdexcept>

#include "bench/presenting/commands.hpp"

namespace glclbench {

int run_report(const ReportOptions& /*options*/) {
  throw std::runtime_error(
      "this glclbench was built without Chart.js, and writes no report; use `glclbench show` or "
      "plot.py, or build it with -DCHARTJS_FILE=/path/to/chart.min.js");
}

}  // namespace glclbench
