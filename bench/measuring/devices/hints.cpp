#include "bench/measuring/devices/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/installed_drivers.hpp"
#include "platform/process.hpp"

namespace glclbench {
namespace {

bool any_lacks_cache(const Inventory& inventory) {
  return std::any_of(inventory.empty_platforms.begin(), inventory.empty_platforms.end(),
                     lacks_cache) ||
         std::any_of(inventory.cl.begin(), inventory.cl.end(),
                     [](const ClDevice& device) { return lacks_cache(device.platform); });
}

std::string_view cl_driver_of(Vendor maker) {
  switch (maker) {
    case Vendor::kNvidia:
      return "nvidia-opencl-icd";
    case Vendor::kAmd:
      return "rocm-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi";
    case Vendor::kIntel:
      return "intel-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=iris";
    default:
      return "the GPU's OpenCL driver";
  }
}

}  // namespace

bool lacks_cache(const std::string& platform) {
  return platform == "Portable Computing Language" && !pocl_cache_writable();
}

std::string why_no_cl(const Inventory& inventory) {
  if (any_lacks_cache(inventory)) return kUnwritableCache;
  return "no working OpenCL device was found; install or update the GPU's OpenCL driver "
         "(nvidia-opencl-icd, mesa-opencl-icd or intel-opencl-icd), or pocl-opencl-icd for the CPU";
}

std::vector<std::string> driver_warnings(const Inventory& inventory) {
  std::vector<std::string> warnings;
  for (const GlDevice& device : inventory.old_gl) {
    warnings.push_back(
        fmt::format("{} has OpenGL {}, and 4.5 is needed; a newer driver may have it", device.name,
                    device.driver));
  }
  for (const GlDevice& device : inventory.gl) {
    const auto another = [&](const ClDevice& cl) { return known_to_differ(device, cl); };
    if (device.software || !std::all_of(inventory.cl.begin(), inventory.cl.end(), another))
      continue;
    warnings.push_back(
        fmt::format("GL has {}, but OpenCL does not; install {}, or in a container add the "
                    "driver's vendor file",
                    device.name, cl_driver_of(device.maker)));
  }
  if (any_lacks_cache(inventory)) warnings.emplace_back(kUnwritableCache);
  return warnings;
}

std::vector<std::string> hints_for(const Inventory& inventory) {
  std::vector<std::string> hints = inventory.warnings;
  if (inventory.gl.empty()) {
    hints.emplace_back(kInstallGl);
  } else if (inventory.gl.front().software && inventory.old_gl.empty()) {
    hints.emplace_back(
        "software rendering is all that GL has here; install the GPU's GL driver, and in a "
        "container pass the GPU in with its graphics libraries");
  }
  if (inventory.cl.empty() && !any_lacks_cache(inventory)) hints.push_back(why_no_cl(inventory));
  if (cl_vendor_libraries().empty()) {
    hints.emplace_back(
        "the OpenCL loader has no vendor file, as is common in a container; put a file such as "
        "nvidia.icd, holding libnvidia-opencl.so.1, in its folder OpenCL/vendors");
  }
  for (const std::string& library : inventory.silent_libraries) {
    hints.push_back(
        fmt::format("{} is registered with the OpenCL loader but gives no platform; its library or "
                    "its device is missing",
                    library));
  }
  for (const std::string& platform : inventory.empty_platforms) {
    if (lacks_cache(platform)) continue;
    hints.push_back(
        platform == "rusticl"
            ? "rusticl has no device enabled; set RUSTICL_ENABLE to radeonsi, iris or llvmpipe"
            : fmt::format("the platform {} has no devices", platform));
  }
  if (!inventory.has_display) {
    hints.emplace_back(
        find_on_path("Xvfb")
            ? "there is no display; a private Xvfb stands in for one where GLX is needed"
            : "there is no display and no Xvfb; install xvfb, since some drivers share only under "
              "GLX");
  }
  return hints;
}

}  // namespace glclbench
