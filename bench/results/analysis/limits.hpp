// Finding the ceilings that belong to a case.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

// Points into `results`, which must outlive it.
class LimitIndex {
 public:
  explicit LimitIndex(const Results& results);

  // The limit of that kind on the case's devices, whose axes are the case's, or null.
  [[nodiscard]] const LimitRecord* find(const CaseRecord& record, const std::string& kind) const;

 private:
  // Kind, GL device, context, format, width, height.
  using Key = std::tuple<std::string, int, std::string, std::string, int, int>;
  std::map<Key, std::vector<const LimitRecord*>> limits_;
  const std::vector<AxisRecord>& foreign_axes_;
};

}  // namespace glclbench
