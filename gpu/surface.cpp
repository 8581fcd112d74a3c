#include "gpu/surface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gpu/errors.hpp"

namespace glclbench {

TextureKind texture_kind_named(std::string_view name) {
  for (std::size_t i = 0; i < kTextureKinds.size(); ++i) {
    if (kTextureKinds.at(i).name == name) return static_cast<TextureKind>(i);
  }
  throw std::out_of_range("no kind of texture " + std::string(name));
}

Size Surface::level_size(int level) const {
  const int side = std::max(size.width, size.height);
  if (kind == TextureKind::kCube) return {side, side};
  if (kind != TextureKind::kMip) return size;
  return {std::max((2 * size.width + 1) >> level, 1), std::max((2 * size.height + 1) >> level, 1)};
}

int Surface::levels() const {
  if (kind != TextureKind::kMip) return 1;
  return size.pixels() > 1 ? 3 : 2;
}

std::size_t Surface::bytes() const {
  std::size_t pixels = 0;
  for (int level = 0; level < levels(); ++level) pixels += level_size(level).pixels();
  return pixels * format.pixel_bytes() * (kind == TextureKind::kMsaa ? kSamples : info().layers);
}

std::vector<Decoy> Surface::decoys() const {
  std::vector<Decoy> all;
  const bool layered = info().layers > 1;
  for (int i = 0; i < (layered ? info().layers : levels()); ++i) {
    if (i == (layered ? info().layer : info().level)) continue;
    Decoy& decoy = all.emplace_back(
        Decoy{fmt::format("{} {}", info().part, i), layered ? i : 0, layered ? 0 : i});
    for (int channel = 0; channel < format.channels; ++channel) {
      const float value = format.one(channel) * static_cast<float>(i + 1) / 8;
      decoy.values.push_back(format.floats ? value : std::floor(value));
    }
  }
  return all;
}

void Surface::require_possible() const {
  if (format.depth && kind == TextureKind::k3d) {
    throw Unsupported("GL has no 3D texture with a depth format; use --texture array",
                      Cause::kImpossible);
  }
}

}  // namespace glclbench
