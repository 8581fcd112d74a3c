// Records with made-up times, for tests of what is derived from them.
#pragma once

#include <string>
#include <utility>

#include "bench/results/records/catalogue.hpp"

namespace glclbench {

// An ok latency case whose three repetitions lie within 0.1% of the median.
inline CaseRecord timed(const std::string& strategy, int width, int height, double median_us) {
  CaseRecord record{{strategy, "abs-diff", "rgba8", width, height}};
  record.name = strategy + "/" + std::to_string(width);
  record.frame_bytes = std::uint64_t{4} * width * height;
  record.gl_context = "egl";
  record.uses_opencl = strategy != "gl-compute";
  record.status = Status::kOk;
  record.median_us = median_us;
  if (record.uses_opencl) record.cl_device = 0;
  record.p05_us = median_us * 0.9;
  record.p95_us = median_us * 1.2;
  record.gb_per_s = static_cast<double>(record.frame_bytes) / median_us / 1e3;
  record.repetition_medians_us = {median_us * 0.999, median_us, median_us * 1.001};
  return record;
}

inline CaseRecord timed(const std::string& strategy, int side, double median_us) {
  return timed(strategy, side, side, median_us);
}

inline CaseRecord untimed(const std::string& strategy, int side, Status status,
                          const std::string& reason) {
  CaseRecord record = timed(strategy, side, 1);
  record.status = status;
  record.reason = reason;
  record.median_us = record.p05_us = record.p95_us = record.gb_per_s = std::nullopt;
  record.repetition_medians_us.clear();
  return record;
}

// Beside 4 ms of rendering. The medians rank the other way round.
inline CaseRecord costing(const std::string& strategy, int side, double cost_us) {
  CaseRecord record = timed(strategy, side, 5000 - cost_us);
  record.mode = "throughput";
  record.depth = 3;
  record.render_time_us = 4000;
  record.cost_us = cost_us;
  record.repetition_costs_us = {cost_us - 1, cost_us, cost_us + 1};
  return record;
}

inline CaseRecord disturbed(CaseRecord record) {
  record.flags = {"disturbed"};
  record.disturbance = "another process used the GPU";
  return record;
}

inline CaseRecord on_second_device(CaseRecord record) {
  record.pair = 1;
  record.cl_device = 1;
  record.cross_device = true;
  return record;
}

inline LimitRecord limit_at(const std::string& kind, int width, int height, double median_us) {
  LimitRecord limit{.kind = kind,
                    .format = "rgba8",
                    .width = width,
                    .height = height,
                    .gl_context = "egl",
                    .median_us = median_us};
  if (kind.starts_with("kernel")) limit.workload = "abs-diff";
  if (kind != "kernel_gl") limit.cl_device = 0;
  return limit;
}

inline Results run_of(std::vector<CaseRecord> cases) {
  Results results{.cases = std::move(cases)};
  results.context.complete = true;
  results.devices = {{.api = "gl", .index = 0, .name = "Card/PCIe"},
                     {.api = "cl", .index = 0, .name = "Card"},
                     {.api = "cl", .index = 1, .name = "Processor", .software = true}};
  complete_catalogue(results);
  return results;
}

}  // namespace glclbench
