#include "bench/measuring/worker/load.hpp"

#include <algorithm>
#include <cmath>

#include "strategies/support/trace.hpp"

namespace glclbench {

Load::Load(Shaders& shaders, double groups)
    : program_(shaders.surface_program({kFormats.front()}, {"load.comp"})),
      steps_(shaders.device().software ? 64 : 256),
      groups_(groups) {}

Load::Load(Shaders& shaders, double frame_us, const std::function<void()>& rest)
    : Load(shaders, 0) {
  const auto time_us = [&] {
    double least = HUGE_VAL;
    for (int i = 0; i < 3; ++i) {
      least = std::min(least, microseconds_of([&] {
                         issue();
                         rest();
                         glFinish();
                       }));
    }
    return least;
  };
  const double rest_us = time_us();
  if (rest_us >= frame_us) return;
  // A small load leaves most of a GPU idle, so its time says little: the load grows in steps.
  constexpr double kMostGrowth = 16;
  constexpr double kCloseEnough = 0.02;
  groups_ = 16;
  for (int round = 0; round < 12; ++round) {
    const double taken_us = time_us();
    const double wanted = frame_us - rest_us;
    groups_ = std::max(1.0, groups_ * wanted / std::max(taken_us - rest_us, wanted / kMostGrowth));
    if (std::fabs(taken_us / frame_us - 1) < kCloseEnough) break;
  }
  check_gl("the rendering load");
}

void Load::issue() const {
  constexpr long kMostGroups = 65'535;  // that every GL takes in one dispatch
  glUseProgram(program_);
  glUniform1ui(0, steps_);
  for (long left = std::lround(groups_); left > 0; left -= kMostGroups) {
    glDispatchCompute(std::min(left, kMostGroups), 1, 1);
  }
}

}  // namespace glclbench
