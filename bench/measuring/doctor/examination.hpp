// The doctor's findings: OpenCL alone, and sharing for each context and CL device.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/devices/hints.hpp"

namespace glclbench {

struct Finding {
  std::string result;  // works, refused, wrong pixels, failed, crashed, hung, not tried
  std::string detail;  // of a failure, even one after "works": the call, the error and a next step
};

struct SharingFindings {
  std::size_t gl = 0, cl = 0;
  std::string context;
  std::string gl_context_info;
  std::vector<Finding> formats;         // in the order of kFormats; the first is rgba8
  std::vector<std::string> properties;  // where sharing works
};

struct Examination {
  std::vector<std::string> hints;
  std::vector<Finding> plain;  // for each CL device
  std::vector<SharingFindings> sharing;
};

// A driver that makes no progress for this long counts as hung.
inline constexpr double kDoctorPatienceSeconds = 5;

Examination examine(Inventory& inventory);

}  // namespace glclbench
