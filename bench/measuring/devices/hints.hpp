// What the machine lacks, and how to mend it.
#pragma once

#include <string>
#include <vector>

#include "bench/measuring/devices/inventory.hpp"

namespace glclbench {

inline constexpr const char* kUnwritableCache =
    "PoCL is installed, but cannot write its cache in the home folder; set POCL_CACHE_DIR to a "
    "folder that you can write to";

// Whether that OpenCL platform needs a folder for its built kernels, and cannot write to it.
bool lacks_cache(const std::string& platform);

// For a machine without a GL device, and for one without a CL device.
std::string why_no_gl();
std::string why_no_cl(const Inventory& inventory);

// What may make a run measure other devices than the user expects.
std::vector<std::string> driver_warnings(const Inventory& inventory);

// The inventory's warnings, and all else that a user might mend.
std::vector<std::string> hints_for(const Inventory& inventory);

}  // namespace glclbench
