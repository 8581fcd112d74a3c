#include "strategies/list.hpp"

#include <stdexcept>
#include <string>

// One line for each file of this folder.
#define STRATEGIES(X) \
  X(shared_image)     \
  X(pbo_write)        \
  X(mapped_host)      \
  X(gl_compute)       \
  X(readback)         \
  X(shared_copy)      \
  X(shared_buffer)    \
  X(mapped_pbo)       \
  X(striped)          \
  X(external_memory)

namespace glclbench {

#define DECLARE(name) StrategyInfo name();
STRATEGIES(DECLARE)

std::span<const StrategyInfo> all_strategies() {
#define DESCRIBE(name) name(),
  static const std::vector<StrategyInfo> list = {STRATEGIES(DESCRIBE)};
  return list;
}

const StrategyInfo& strategy_named(std::string_view name) {
  for (const StrategyInfo& strategy : all_strategies()) {
    if (strategy.name == name) return strategy;
  }
  throw std::out_of_range("no strategy " + std::string(name));
}

}  // namespace glclbench
