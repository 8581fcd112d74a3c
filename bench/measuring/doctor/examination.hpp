// The doctor's findings: OpenCL alone, and sharing for each context and CL device.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "bench/base/lists.hpp"
#include "bench/measuring/devices/inventory.hpp"
#include "bench/measuring/doctor/finding.hpp"
#include "gpu/surface.hpp"

namespace glclbench {

struct FormatFindings {
  std::array<Finding, kTextureKinds.size()> kinds;  // GL to OpenCL; the first is 2d
  Finding writing;                                  // OpenCL to GL, in a 2d texture
};

// What one GL context shares with one CL device.
struct SharingFindings {
  std::size_t gl = 0, cl = 0;
  std::string context;
  std::string gl_context_info;
  bool has_context = false;  // one that shares; without it, every probe has the same finding
  std::array<FormatFindings, kFormats.size()> formats;  // the first is rgba8
  Finding buffer;
  InOrder<std::string, Finding> routes;  // by strategy; those that were tried
  std::vector<std::string> properties;   // where sharing works
};

struct Examination {
  std::vector<std::string> hints;
  std::vector<Finding> plain;  // for each CL device
  std::vector<SharingFindings> sharing;
};

// `pair` has its devices and its context filled in.
SharingFindings check_sharing(const SharingFindings& pair, const WorkerDrivers& drivers);

Examination examine(Inventory& inventory);

}  // namespace glclbench
