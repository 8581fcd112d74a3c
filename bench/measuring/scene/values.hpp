// The rule for the difference of two stored values.
#pragma once

#include <cmath>
#include <limits>

namespace glclbench {

// Two NaNs, or two equal infinities, do not differ. Any other difference that is not finite is
// +infinity.
inline float channel_difference(float a, float b) {
  const float apart = std::fabs(a - b);
  if (!std::isnan(apart)) return apart;
  return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : std::numeric_limits<float>::infinity();
}

}  // namespace glclbench
