#include "bench/measuring/run/measured_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/records/statistics.hpp"

namespace glclbench {

std::string limit_name(const LimitRecord& limit) {
  std::string name =
      fmt::format("{}/{}{}/{}x{}", limit.kind, limit.workload ? *limit.workload + "/" : "",
                  limit.format, limit.width, limit.height);
  for (const auto& [field, value] : limit.axes) name += fmt::format("/{}:{}", field, value);
  return name;
}

std::string limit_key(const LimitRecord& limit) {
  return fmt::format("{} {} {} {}", limit_name(limit), limit.gl_device, limit.gl_context,
                     limit.cl_device.value_or(-1));
}

void MeasuredLimits::add(const LimitRecord& which, double median_us) {
  const auto [entry, is_new] = places_.try_emplace(limit_key(which), records_.size());
  if (is_new) records_.push_back(which);
  LimitRecord& limit = records_[entry->second];
  limit.repetition_medians_us.push_back(median_us);
  limit.median_us = median(limit.repetition_medians_us);
  if (limit.bytes > 0) limit.gb_per_s = static_cast<double>(limit.bytes) / limit.median_us / 1000;
}

std::optional<double> MeasuredLimits::time_of(const LimitRecord& which) const {
  const auto found = places_.find(limit_key(which));
  if (found == places_.end()) return std::nullopt;
  const std::vector<double>& times_us = records_[found->second].repetition_medians_us;
  return *std::min_element(times_us.begin(), times_us.end());
}

}  // namespace glclbench
