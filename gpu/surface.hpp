// Where in GL a frame lies: its format and size, and the kind of object. Needs no driver.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/format.hpp"

namespace glclbench {

// In the order of kTextureKinds.
enum class TextureKind { k2d, kArray, kCube, k3d, kRectangle, kMip, kRenderbuffer, kMsaa };

struct TextureKindInfo {
  std::string_view name;
  std::string_view part;  // what the object has several of, one of which is the frame
  int layers = 1;
  int layer = 0, level = 0;  // the frame's; never the first, which a driver may deliver by mistake
};

inline constexpr auto kTextureKinds = std::to_array<TextureKindInfo>({
    {"2d"},
    {"array", "layer", 4, 2},
    {"cube", "face", 6, 2},
    {"3d", "slice", 4, 2},
    {"rectangle"},
    {"mip", "level", 1, 0, 1},
    {"renderbuffer"},
    {"msaa"},
});

TextureKind texture_kind_named(std::string_view name);

inline constexpr int kSamples = 4;  // of a multisampled texture

// A layer, face, slice or level that is not the frame. It is filled with a pixel of its own, by
// which it can be recognised.
struct Decoy {
  std::string name;  // "layer 0"
  int layer = 0, level = 0;
  std::vector<float> values;  // stored values, one for each channel
};

struct Surface {
  Format format;
  Size size;
  TextureKind kind = TextureKind::k2d;

  [[nodiscard]] const TextureKindInfo& info() const {
    return kTextureKinds.at(static_cast<std::size_t>(kind));
  }
  // A cube's faces are square, so there the frame is the top left of one. A mip chain's base is
  // twice the frame and one more: the odd size is what drivers get wrong.
  [[nodiscard]] Size level_size(int level) const;
  [[nodiscard]] int levels() const;
  // Of all layers, levels and samples.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::vector<Decoy> decoys() const;

  // Throws Unsupported if GL has no such object.
  void require_possible() const;
};

}  // namespace glclbench
