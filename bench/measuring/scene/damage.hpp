// What happened to pixels that did not arrive as they were sent.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gpu/surface.hpp"

namespace glclbench {

// Channel values with tight rows.
struct Pixels {
  Size size;
  int channels = 0;
  std::vector<float> values;
};

struct Damage {
  std::string first_bad_pixel;
  std::string kind;
};

// None if `arrived` is `sent`. `earlier` holds frames that were sent before it, and `decoys`
// are the texture's other layers or levels.
std::optional<Damage> find_damage(const Pixels& sent, const Pixels& arrived,
                                  std::span<const Pixels> earlier,
                                  std::span<const Decoy> decoys = {});

}  // namespace glclbench
