// The part of a case's name that says what was measured, whatever the devices.
#pragma once

#include <fmt/format.h>

#include <string>

#include "bench/results/records/records.hpp"

namespace glclbench {

inline std::string case_stem(const CaseRecord& record) {
  std::string stem = fmt::format("{}/{}/{}/{}x{}/{}", record.strategy, record.workload,
                                 record.format, record.width, record.height, record.mode);
  if (record.depth) stem += fmt::format("/depth:{}", *record.depth);
  if (const double threshold = record.threshold.value_or(0); threshold != 0) {
    stem += fmt::format("/threshold:{}", threshold);
  }
  if (record.split) stem += "/split:" + *record.split;
  return stem;
}

}  // namespace glclbench
