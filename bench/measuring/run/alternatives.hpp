// What to use in place of a route that the driver refused.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

// For each case that is unsupported, words that name a route which worked for the same job on the
// same devices, or else a host route that was not tried. Empty for the others, or if there is none.
std::vector<std::string> alternatives(std::span<const CaseRecord> cases);

}  // namespace glclbench
