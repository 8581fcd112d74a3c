// A pretend GPU that is slow at times. GLCLBENCH_GL_DELAYS lists the milliseconds that a dispatch
// waits in the first process to make one, in the second, and so on; the last holds for all others.
#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>

#include "tests/layer/preload/preload.hpp"

namespace glclbench::layer {
namespace {

int delay_ms() {
  const char* list = std::getenv("GLCLBENCH_GL_DELAYS");
  if (list == nullptr) return 0;
  std::ofstream counter("dispatching-processes", std::ios::app);
  counter << '.' << std::flush;
  std::istringstream delays(list);
  int chosen = 0;
  for (int process = 0, next = 0; process < counter.tellp() && delays >> next; ++process)
    chosen = next;
  return chosen;
}

}  // namespace

void delayed_dispatch(unsigned across, unsigned down, unsigned deep) {
  static const std::chrono::milliseconds delay(delay_ms());
  static const auto dispatch = driver<decltype(&delayed_dispatch)>("glDispatchCompute");
  std::this_thread::sleep_for(delay);
  dispatch(across, down, deep);
}

}  // namespace glclbench::layer
