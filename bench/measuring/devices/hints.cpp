#include "bench/measuring/devices/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/installed_drivers.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace glclbench {
namespace {

bool any_lacks_cache(const Inventory& inventory) {
  return std::ranges::any_of(inventory.empty_platforms, lacks_cache) ||
         std::ranges::any_of(inventory.cl, lacks_cache, &ClDevice::platform);
}

std::string_view remedy_for_cl_of(const GlDevice& device) {
  if (const BoardGpu* board = board_gpu(device.name)) return board->cl_remedy;
  const Vendor maker = device.maker;
  const DriverRemedies& remedies = this_system().remedies;
  if (maker == Vendor::kNvidia) return remedies.nvidia_cl;
  if (maker == Vendor::kAmd) return remedies.amd_cl;
  return maker == Vendor::kIntel ? remedies.intel_cl : remedies.other_cl;
}

// Windows gives GL one GPU, which on a laptop may be the slower of two.
void warn_of_gpus_without_gl(const Inventory& inventory, std::vector<std::string>& warnings) {
  if (this_system().reaches_each_gpu || inventory.gl.empty()) return;
  const GlDevice& gl = inventory.gl.front();
  for (const ClDevice& cl : inventory.cl) {
    if (!is_another_card(gl, cl)) continue;
    warnings.push_back(fmt::format(
        "OpenCL has {}, but Windows gave GL {}; to choose the GPU, add glclbench.exe "
        "under Settings, System, Display, Graphics, or connect the main monitor to that card",
        cl.name, gl.name));
  }
}

}  // namespace

bool lacks_cache(const std::string& platform) {
  return platform == "Portable Computing Language" && !pocl_cache_writable();
}

std::string why_no_gl() {
  return fmt::format("no OpenGL 4.5 device was found, and none with OpenGL ES 3.1; {}",
                     this_system().remedies.no_gl);
}

std::string why_no_cl(const Inventory& inventory) {
  if (any_lacks_cache(inventory)) return kUnwritableCache;
  const DriverRemedies& remedies = this_system().remedies;
  return fmt::format("no working OpenCL device was found; {}",
                     has_cl_loader() ? remedies.no_cl : remedies.no_cl_loader);
}

std::vector<std::string> driver_warnings(const Inventory& inventory) {
  std::vector<std::string> warnings;
  for (const GlDevice& device : inventory.old_gl) {
    warnings.push_back(
        fmt::format("{} has {}{}, and OpenGL 4.5 or ES 3.1 is needed; a newer driver may have it",
                    device.name, device.api == "gl" ? "OpenGL " : "", device.driver));
  }
  for (const GlDevice& device : inventory.gl) {
    const auto another = [&](const ClDevice& cl) { return known_to_differ(device, cl); };
    if (device.software || !std::ranges::all_of(inventory.cl, another)) continue;
    warnings.push_back(
        fmt::format("GL has {}, but OpenCL does not; {}", device.name, remedy_for_cl_of(device)));
  }
  warn_of_gpus_without_gl(inventory, warnings);
  if (any_lacks_cache(inventory)) warnings.emplace_back(kUnwritableCache);
  return warnings;
}

std::vector<std::string> hints_for(const Inventory& inventory) {
  std::vector<std::string> hints = inventory.warnings;
  if (inventory.gl.empty()) {
    hints.push_back(why_no_gl());
  } else if (inventory.gl.front().software && inventory.old_gl.empty()) {
    hints.push_back(fmt::format("software rendering is all that GL has here; {}",
                                this_system().remedies.software_gl));
  }
  if (inventory.cl.empty() && !any_lacks_cache(inventory)) hints.push_back(why_no_cl(inventory));
  if (!has_cl_setup()) hints.emplace_back(this_system().remedies.no_cl_setup);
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
