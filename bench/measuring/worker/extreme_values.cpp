#include "bench/measuring/worker/extreme_values.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <vector>

#include "gpu/errors.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

// Why GL may change that value. Null if it may not.
const char* excuse_for(const Format& format, float value) {
  const float least = format.channel_bytes == 2 ? 0x1p-14F : std::numeric_limits<float>::min();
  if (value != 0 && std::fabs(value) < kSamples * least) return "GL may flush denormals to zero";
  if (!std::isfinite(value * kSamples)) return "the sum of its samples is not finite";
  return nullptr;
}

void compare_extremes(const Image& drawn, const Image& resolved) {
  const Format& format = drawn.format;
  std::vector<float> before(drawn.row_bytes() / format.channel_bytes), after(before.size());
  for (int y = 0; y < drawn.size.height; ++y) {
    decode_pixels<float>(format, drawn.row(y), before);
    decode_pixels<float>(format, resolved.row(y), after);
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i] == after[i] || (std::isnan(before[i]) && std::isnan(after[i]))) continue;
      if (const char* excuse = excuse_for(format, before[i])) {
        throw Unsupported(
            fmt::format("{} turns your images' {} at ({}, {}) into {}: {}; use another {}",
                        format.depth ? "this device's depth buffer" : "this device's resolve",
                        before[i], i / format.channels, y, after[i], excuse,
                        format.depth ? "--format" : "--texture"),
            Cause::kImpossible);
      }
    }
  }
}

}  // namespace

void require_extremes_kept(const Job& job, const Scene& scene, const Renderer& renderer) {
  const bool multisampled = job.texture == TextureKind::kMsaa;
  if (!scene.input() || !job.format.floats || !(multisampled || job.format.depth)) return;
  const Texture drawn(job.surface()), plain(job.route_surface());
  Image resolved(job.format, job.size);
  // Frames take pixels from both images. With a salt and nothing altered, one is the reference.
  for (const Variation& variation : {Variation{}, Variation{.salt = 1}}) {
    renderer.render(variation, multisampled ? drawn : plain);
    if (multisampled) drawn.resolve_into(plain);
    plain.read({0, job.size.height}, resolved.bytes.data());
    compare_extremes(variation.salt == 0 ? *scene.input() : scene.reference(), resolved);
  }
}

}  // namespace glclbench
