// The named sets of cases.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/measuring/options/options.hpp"

namespace glclbench {

// Every combination of its values. An axis that it leaves out is at its default.
struct PresetPart {
  std::string sizes, software_sizes;  // as --size takes them
  AxisLists axes;
};

struct Preset {
  std::string name;
  int repetitions = 1;
  double patience = 1;       // scales the time allowed for warming up and for precision
  bool few_samples = false;  // fast frames get no more samples than slow ones
  std::vector<PresetPart> parts;
};

std::span<const Preset> all_presets();

}  // namespace glclbench
