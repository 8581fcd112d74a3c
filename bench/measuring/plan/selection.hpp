// Which devices the options mean.
#pragma once

#include <span>
#include <vector>

#include "bench/measuring/options/options.hpp"
#include "gpu/devices.hpp"

namespace glclbench {

struct Selection {
  int gl = 0;
  std::vector<int> cl;     // empty if the machine has none
  std::vector<int> split;  // the CL devices that share a frame
};

// One selection for each GL device. Throws BadInput for a device that is not there.
std::vector<Selection> select_devices(const RunOptions& options, std::span<const GlDevice> gl,
                                      std::span<const ClDevice> cl);

}  // namespace glclbench
