// Which part of a run some cases make up.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "bench/base/lists.hpp"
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
  // How many cases have each value. Under null are all the foreign axes together.
  std::map<const Axis*, InOrder<std::string, std::size_t>> axes_;
};

}  // namespace glclbench
