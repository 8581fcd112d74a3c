// The GPUs that tests can pretend to have, as their drivers describe them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/layer/messages.hpp"

namespace glclbench::layer {

// One maker's GL and CL drivers.
struct Maker {
  const char* gl_vendor;
  const char* cl_vendor;
  const char* cl_platform;
  cl_uint pci_id;
  // Those that it adds to PoCL's.
  std::string_view extensions;
  // The error for CL_MEM_USE_HOST_PTR on the mapping of a GL buffer.
  cl_int mapping_error;
  bool release_blocks;
  // Whether it accepts another GPU's GL context and then crashes, rather than giving -1000.
  bool trusts_any_gl;
  bool uuids_agree;
  // The one kind of external memory that it imports, or 0.
  cl_uint imported_handle;
  bool semaphores;
};

inline constexpr cl_uint kOpaqueHandle = 0x2060;
inline constexpr cl_uint kDmaBufHandle = 0x2067;

inline constexpr Maker kAmd = {.gl_vendor = "AMD",
                               .cl_vendor = "Advanced Micro Devices, Inc.",
                               .cl_platform = "AMD Accelerated Parallel Processing",
                               .pci_id = 0x1002,
                               .extensions = " cl_amd_device_attribute_query",
                               .mapping_error = CL_MEM_OBJECT_ALLOCATION_FAILURE};
inline constexpr Maker kIntel = {
    .gl_vendor = "Intel",
    .cl_vendor = "Intel(R) Corporation",
    .cl_platform = "Intel(R) OpenCL Graphics",
    .pci_id = 0x8086,
    .extensions = " cl_khr_device_uuid cl_khr_pci_bus_info cl_khr_external_memory",
    .mapping_error = CL_OUT_OF_HOST_MEMORY,
    .release_blocks = true,
    .trusts_any_gl = true,
    .imported_handle = kDmaBufHandle};
inline constexpr Maker kNvidia = {
    .gl_vendor = "NVIDIA Corporation",
    .cl_vendor = "NVIDIA Corporation",
    .cl_platform = "NVIDIA CUDA",
    .pci_id = 0x10de,
    .extensions = " cl_khr_device_uuid cl_khr_pci_bus_info cl_khr_external_memory",
    .uuids_agree = true,
    .imported_handle = kOpaqueHandle,
    .semaphores = true};

struct Gpu {
  std::string_view key;
  const Maker* maker;
  const char* gl_name;
  const char* cl_name;
  const char* board;
  bool integrated;
  // The PCI address is 0000:bus:slot.0.
  std::uint8_t bus;
  std::uint8_t slot;

  using Uuid = std::array<std::uint8_t, 16>;
  [[nodiscard]] Uuid gl_uuid() const { return {1, bus, slot}; }
  [[nodiscard]] Uuid cl_uuid() const { return maker->uuids_agree ? gl_uuid() : Uuid{2, bus, slot}; }
};

inline constexpr std::array<Gpu, 4> kGpus = {{
    {"apu", &kAmd, "AMD Radeon Graphics (radeonsi, raphael_mendocino)", "gfx1036",
     "AMD Radeon Graphics", true, 0x0a, 0},
    {"radeon", &kAmd, "AMD Radeon RX 6800 (radeonsi, navi21)", "gfx1030", "AMD Radeon RX 6800",
     false, 3, 0},
    {"iris", &kIntel, "Mesa Intel(R) Xe Graphics (TGL GT2)",
     "Intel(R) Iris(R) Xe Graphics [0x9a49]", "", true, 0, 2},
    {"geforce", &kNvidia, "NVIDIA GeForce RTX 3060/PCIe/SSE2", "NVIDIA GeForce RTX 3060", "", false,
     1, 0},
}};

// From a list of keys, such as "apu+radeon".
inline std::vector<const Gpu*> parse_gpus(std::string_view list) {
  std::vector<const Gpu*> gpus;
  while (!list.empty()) {
    const std::string_view key = list.substr(0, list.find('+'));
    list.remove_prefix(std::min(key.size() + 1, list.size()));
    const auto* gpu = std::find_if(kGpus.begin(), kGpus.end(),
                                   [&](const Gpu& known) { return known.key == key; });
    if (gpu == kGpus.end()) die("unknown GPU '" + std::string(key) + "'");
    gpus.push_back(gpu);
  }
  return gpus;
}

}  // namespace glclbench::layer
