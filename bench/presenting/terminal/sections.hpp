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
  bool many_series = false;  // their answers share one table
  bool brief = false;        // all of it is to fit one screen

  // The title, followed by the series' devices if the run has more than one pair.
  [[nodiscard]] std::string placed(const std::string& title, const Series& series) const;
};

void add_devices(Sheet& sheet, const Summarised& run);
// How each strategy of the run moves the bytes.
void add_routes(Sheet& sheet, const Summarised& run);
void add_rankings(Sheet& sheet, const Summarised& run);
// Cases that are unsupported, failed, interrupted or disturbed, or took a detour.
void add_exceptions(Sheet& sheet, const Summarised& run);
// A line for the failed cases, and one for each cause of disturbance.
std::vector<std::string> exceptions_in_short(const Results& results);
void add_limits(Sheet& sheet, const Summarised& run);
void add_fits(Sheet& sheet, const Summarised& run);
// What the workloads found in the user's own images, or with the user's own kernel.
void add_workload_answers(Sheet& sheet, const Summarised& run);
// The winners, and what to do next.
void add_answer(Sheet& sheet, const Summarised& run);

}  // namespace glclbench
