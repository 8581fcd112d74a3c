// Made-up results for the tests of everything that reads them.
#pragma once

#include <fmt/format.h>

#include "bench/results/records/records.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {

inline CaseRecord sample_case(const std::string& strategy, const std::vector<double>& repetitions,
                              int side = 256) {
  CaseRecord record{{strategy, "abs-diff", "rgba8", side, side}};
  record.name = fmt::format("{0}/abs-diff/rgba8/{1}x{1}/latency", strategy, side);
  record.frame_bytes = std::uint64_t{4} * side * side;
  record.uses_opencl = strategy != "gl-compute";
  if (record.uses_opencl) record.cl_device = 0;
  record.gl_context = "egl";
  record.status = Status::kOk;
  record.median_us = median(repetitions);
  record.repetition_medians_us = repetitions;
  return record;
}

inline CaseRecord failed_case(const std::string& strategy, Status status,
                              const std::string& reason) {
  CaseRecord record = sample_case(strategy, {1});
  record.status = status;
  record.reason = reason;
  record.median_us.reset();
  record.repetition_medians_us.clear();
  return record;
}

inline Results sample_results(std::vector<CaseRecord> cases) {
  Results results;
  results.context.complete = true;
  results.devices = {{"gl", 0, "Card GL", "Maker", "1.0"},
                     {"cl", 0, "Card CL", "Maker", "1.0", "Maker's OpenCL"},
                     {"cl", 1, "Processor", "Other", "3.1", "Portable", {}, {}, true}};
  results.cases = std::move(cases);
  return results;
}

}  // namespace glclbench
