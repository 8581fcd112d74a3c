#include "gpu/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

namespace glclbench {
namespace {

// Whether they are the same; none where the drivers do not tell.
std::optional<bool> identical(const GlDevice& gl, const ClDevice& cl) {
  if (gl.software || cl.software) return gl.software && cl.software;
  const bool have_uuids = !gl.uuid.empty() && !cl.uuid.empty();
  // Its two drivers spell its name differently, and may each make up a UUID.
  if (const BoardGpu* board = board_gpu(gl.name)) return board == board_gpu(cl.name);
  // Linked cards share one LUID, and then NVIDIA's UUIDs tell them apart.
  if (gl.luid != 0 && cl.luid != 0) {
    return gl.luid == cl.luid && !(have_uuids && gl.maker == Vendor::kNvidia &&
                                   cl.maker == gl.maker && gl.uuid != cl.uuid);
  }
  if (have_uuids && gl.uuid == cl.uuid) return true;
  if (gl.maker != Vendor::kOther && cl.maker != Vendor::kOther && gl.maker != cl.maker) {
    return false;
  }
  // ROCm's address has no domain in front.
  if (!gl.pci_address.empty() && !cl.pci_address.empty()) {
    return gl.pci_address.ends_with(cl.pci_address);
  }
  // Two drivers of one GPU may each make up a UUID, as Mesa and Intel's runtime do. NVIDIA's agree.
  if (have_uuids && gl.maker == Vendor::kNvidia) return false;
  return std::nullopt;
}

}  // namespace

const BoardGpu* board_gpu(const std::string& name) {
  static constexpr auto kGpus = std::to_array<BoardGpu>({
      {"Mali", "Immortalis",
       "install Arm's libmali from the board's maker, or mesa-opencl-icd with "
       "RUSTICL_ENABLE=panfrost"},
      {"Adreno", "FD",
       "install Qualcomm's driver from the board's maker, or mesa-opencl-icd with "
       "RUSTICL_ENABLE=freedreno"},
      {"VideoCore", "V3D", "install mesa-opencl-icd, and set RUSTICL_ENABLE=v3d"},
      {"Vivante", "Vivante", "install Vivante's OpenCL driver from the board's maker"},
      {"PowerVR", "PowerVR", "install Imagination's OpenCL driver from the board's maker"},
  });
  for (const BoardGpu& gpu : kGpus) {
    if (name.find(gpu.family) != std::string::npos || name.starts_with(gpu.other_start))
      return &gpu;
  }
  return nullptr;
}

bool same_hardware(const GlDevice& gl, const ClDevice& cl) {
  // Twins have one name, so it counts only where no UUID speaks against it.
  const auto named = [&](const std::string& name) {
    return !name.empty() && gl.name.find(name) != std::string::npos;
  };
  return identical(gl, cl).value_or((gl.uuid.empty() || cl.uuid.empty()) &&
                                    (named(cl.name) || named(cl.board)));
}

bool known_to_differ(const GlDevice& gl, const ClDevice& cl) {
  return !identical(gl, cl).value_or(true);
}

bool is_another_card(const GlDevice& gl, const ClDevice& cl) {
  if (cl.software || cl.unified_memory) return false;
  // On Windows, AMD's OpenCL gives no id, but names the board as its GL does.
  return known_to_differ(gl, cl) || (!cl.board.empty() && !same_hardware(gl, cl));
}

void sort_best_first(std::span<GlDevice> gl, std::span<ClDevice> cl) {
  const auto cl_rank = [](const ClDevice& device) {
    return std::tuple(device.software, device.layered, device.unified_memory, -device.compute_units,
                      device.platform, device.ordinal);
  };
  std::ranges::sort(cl, {}, cl_rank);

  const auto gl_rank = [&](const GlDevice& device) {
    const auto own = std::ranges::find_if(
        cl, [&](const ClDevice& other) { return same_hardware(device, other); });
    const bool alone = own == cl.end();
    const bool integrated = !alone && own->unified_memory;
    // Where OpenCL cannot tell an APU from the card beside it, their own memory does.
    const bool nvidia = device.maker == Vendor::kNvidia;
    return std::tuple(device.software, alone, integrated, !nvidia,
                      nvidia ? 0 : -device.dedicated_mb, device.name, device.uuid,
                      device.pci_address);
  };
  std::ranges::stable_sort(gl, {}, gl_rank);
}

std::string uuid_text(std::span<const std::uint8_t, 16> bytes) {
  if (std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; })) {
    return "";
  }
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    text += fmt::format("{}{:02x}", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
  }
  return text;
}

}  // namespace glclbench
