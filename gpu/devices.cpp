#include "gpu/devices.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glclbench {

bool same_hardware(const GlDevice& gl, const ClDevice& cl) {
  if (gl.software || cl.software) return gl.software && cl.software;
  if (!gl.uuid.empty() && !cl.uuid.empty()) return gl.uuid == cl.uuid;
  return !cl.name.empty() && gl.name.find(cl.name) != std::string::npos;
}

std::string uuid_text(std::span<const std::uint8_t, 16> bytes) {
  if (std::all_of(bytes.begin(), bytes.end(), [](std::uint8_t byte) { return byte == 0; })) {
    return "";
  }
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    text += fmt::format("{}{:02x}", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
  }
  return text;
}

}  // namespace glclbench
