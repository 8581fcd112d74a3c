// The limits that a run has measured so far.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

// "floor/abs-diff/rgba8/256x256", and the same with the devices, which tells any two limits apart.
std::string limit_name(const LimitRecord& limit);
std::string limit_key(const LimitRecord& limit);

// `which` is a record without times.
class MeasuredLimits {
 public:
  // One repetition.
  void add(const LimitRecord& which, double median_us);

  // Of its fastest repetition, since a bound is made of it.
  [[nodiscard]] std::optional<double> time_of(const LimitRecord& which) const;
  [[nodiscard]] const std::vector<LimitRecord>& records() const { return records_; }

 private:
  std::vector<LimitRecord> records_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace glclbench
