// GL and CL devices as plain values: what they are, and how a process reaches them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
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
};

struct GlDevice {
  std::string name, vendor, driver, uuid;
  bool software = false;
  std::vector<GlAccess> accesses;
  Vendor maker = Vendor::kOther;
};

struct ClDevice {
  std::string library;  // the vendor's driver; empty where only the loader knows it
  std::string platform;
  int ordinal = 0;  // among the devices of platforms with that name
  std::string name, vendor, driver, version, uuid, pci_address, pcie_link;
  bool software = false;
  bool unified_memory = false;
  bool sharing_listed = false;
  bool emulated = false;  // under the tests' layer
  int compute_units = 0;
  Vendor maker = Vendor::kOther;
};

// By UUID where both have one; a CPU renderer and a CPU device are the same hardware too.
bool same_hardware(const GlDevice& gl, const ClDevice& cl);

// "8-4-4-4-12" hexadecimal digits, or empty if every byte is zero.
std::string uuid_text(std::span<const std::uint8_t, 16> bytes);

}  // namespace glclbench
