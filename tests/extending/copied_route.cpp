// A copy of readback that kept its colour, and under KEEP_NAME its name too.
#include <cstdlib>

#include "strategies/list.hpp"

namespace glclbench {

StrategyInfo readback();

StrategyInfo copied_route() {
  StrategyInfo info = readback();
  if (std::getenv("KEEP_NAME") == nullptr) info.name = "copied-route";
  return info;
}

}  // namespace glclbench
