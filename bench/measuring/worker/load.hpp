// Keeps GL busy for a set time in each frame, as an application's own rendering would.
#pragma once

#include <functional>

#include "strategies/support/shaders.hpp"

namespace glclbench {

class Load {
 public:
  // Finds the amount of work with which a frame takes `frame_us` on this device. `rest` issues the
  // frame's other commands; if those alone take longer, the load is empty.
  Load(Shaders& shaders, double frame_us, const std::function<void()>& rest);
  // With an amount that another load has found.
  Load(Shaders& shaders, double groups);

  void issue() const;
  [[nodiscard]] double groups() const { return groups_; }

 private:
  GLuint program_;
  GLuint steps_;
  double groups_;
};

}  // namespace glclbench
