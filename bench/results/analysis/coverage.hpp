// Which part of a run some cases make up.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "bench/results/axes.hpp"

namespace glclbench {

// The values that some cases take on each axis.
class Coverage {
 public:
  void add(const Case& of);

  // Names the axes on which this is only a part of `whole`: " (rgb8; 4096×4096)". An axis with
  // more than `most` values is passed over.
  [[nodiscard]] std::string part_of(const Coverage& whole, std::size_t most = SIZE_MAX) const;

 private:
  struct Values {
    std::set<std::string> seen;
    std::vector<std::string> ordered;
  };
  std::map<const Axis*, Values> axes_;  // under null, all the foreign ones together
};

}  // namespace glclbench
