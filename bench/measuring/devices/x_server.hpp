// A private Xvfb, so that GLX can be had without a display.
#pragma once

#include <memory>
#include <string>

#include "platform/process.hpp"

namespace glclbench {

class XServer {
 public:
  // Throws Unsupported. The server ends with this object, or with the thread that made it.
  XServer();

  [[nodiscard]] const std::string& display() const { return display_; }

 private:
  std::unique_ptr<Process> process_;
  std::string display_;
};

}  // namespace glclbench
