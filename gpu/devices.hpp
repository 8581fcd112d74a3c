// GL and CL devices as plain values: what they are, and how a process reaches them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/environment.hpp"
#include "platform/installed_drivers.hpp"

namespace glclbench {

enum class Vendor { kOther, kNvidia, kAmd, kIntel };  // of a GPU; a CPU has kOther

// One way to a GL context on a device.
struct GlAccess {
  std::string context;  // "glfw" or "egl"
  int egl_index = 0;
  Environment environment;  // the process must have been started with it
  std::string pci_address;  // of the device, for a kind of context that cannot tell
  std::string api;          // "gl", "gles", or empty for the first of them that is recent enough
};

struct GlDevice {
  std::string name, vendor, driver, uuid;
  bool software = false;
  std::vector<GlAccess> accesses;
  Vendor maker = Vendor::kOther;
  std::string pci_address;  // "0000:03:00.0"
  int dedicated_mb = 0;     // the device's own memory, where the driver tells
  bool too_old = false;     // it has neither OpenGL 4.5 nor OpenGL ES 3.1
  bool emulated = false;    // over the tests' stand-in kernel
  std::uint64_t luid = 0;   // Windows's number for the adapter, until the next restart
  std::string api = "gl";   // of the context that described it
};

struct ClDevice {
  std::string library;  // the vendor's driver; empty where only the loader knows it
  std::string platform;
  int ordinal = 0;  // among the devices of platforms with that name
  std::string name, vendor, driver, version, uuid, pci_address, pcie_link;
  bool software = false;
  bool unified_memory = false;
  bool sharing_listed = false;
  bool emulated = false;  // under the tests' layer, or over their stand-in kernel
  int compute_units = 0;
  Vendor maker = Vendor::kOther;
  std::string board;  // the product, where `name` is a code such as gfx1030
  std::uint64_t luid = 0;
  bool layered = false;  // offers a device a second time, through a graphics driver
};

// The GPUs of ARM boards, which are part of the processor. A board has one, with no PCI address.
struct BoardGpu {
  std::string_view family, other_start;  // a word of its name, or else how that starts
  std::string_view cl_remedy;
};
// Null for any other device.
const BoardGpu* board_gpu(const std::string& name);

// By LUID or UUID, else by PCI address, else by name. A CPU renderer and a CPU device count as the
// same.
bool same_hardware(const GlDevice& gl, const ClDevice& cl);

// More than "not the same": the drivers tell enough to be sure. Such devices cannot share objects,
// and some drivers crash when asked to.
bool known_to_differ(const GlDevice& gl, const ClDevice& cl);

// Whether the CL device is a discrete GPU, and not GL's.
bool is_another_card(const GlDevice& gl, const ClDevice& cl);

// GPUs before CPUs; then GL devices that have a CL device on the same hardware; then discrete
// before integrated. The order in which the drivers listed them plays no part.
void sort_best_first(std::span<GlDevice> gl, std::span<ClDevice> cl);

// "8-4-4-4-12" hexadecimal digits, or empty if every byte is zero.
std::string uuid_text(std::span<const std::uint8_t, 16> bytes);

}  // namespace glclbench
