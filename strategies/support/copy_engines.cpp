#include "strategies/support/copy_engines.hpp"

#include "strategies/support/pages.hpp"

namespace glclbench {

bool on_nvidia(const Rig& rig) {
  return rig.shaders->device().maker == Vendor::kNvidia && rig.cl->info().maker == Vendor::kNvidia;
}

void tune_overlap(const Rig& rig, const FrameTimer& frame_us) {
  if (rig.depth > 1 && !rig.paced && on_nvidia(rig)) choose_copy_engine(frame_us);
}

void change_copy_engine() {
  constexpr Size kSize{2048, 2048};
  const Format& format = kFormats.front();
  const Texture texture(format, kSize);
  const GlObject pbo = streaming_pbo(kSize.pixels() * format.pixel_bytes());
  texture.read_into({0, kSize.height}, pbo);
  glFinish();
}

double choose_copy_engine(const FrameTimer& frame_us, const std::function<void()>& change) {
  const double first_us = frame_us();
  change();
  const double second_us = frame_us();
  if (second_us <= first_us) return second_us;
  change();
  return first_us;
}

}  // namespace glclbench
