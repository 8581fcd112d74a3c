// The parts of the summary. A part with nothing to say adds nothing.
#pragma once

#include <string>
#include <vector>

#include "bench/base/sheet.hpp"
#include "bench/results/analysis/findings.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// What the parts are written from.
struct Summarised {
  const Results& results;
  std::vector<Findings> findings;
  bool several_pairs = false;

  // The title, followed by the series' devices if the run has more than one pair.
  [[nodiscard]] std::string placed(const std::string& title, const Series& series) const;
};

void add_devices(Sheet& sheet, const Summarised& run);
void add_rankings(Sheet& sheet, const Summarised& run);
void add_unmeasured(Sheet& sheet, const Summarised& run);
void add_limits(Sheet& sheet, const Summarised& run);
void add_fits(Sheet& sheet, const Summarised& run);

}  // namespace glclbench
