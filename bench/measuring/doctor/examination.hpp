// The doctor's findings: OpenCL alone, and sharing for each context and CL device.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/doctor/sharing_check.hpp"

namespace glclbench {

struct Examination {
  std::vector<std::string> hints;
  std::vector<Finding> plain;  // for each CL device
  std::vector<SharingFindings> sharing;
};

Examination examine(Inventory& inventory);

}  // namespace glclbench
