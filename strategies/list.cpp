#include "strategies/list.hpp"

#include <stdexcept>
#include <string>

#include "extra_strategies.hpp"

// One line for each StrategyInfo of this folder.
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
  X(external_memory)  \
  X(external_buffer)  \
  X(pinned_pbo)       \
  X(background_pbo)   \
  X(dma_buf)

namespace glclbench {

#define DECLARE(name) StrategyInfo name();
STRATEGIES(DECLARE)
EXTRA_STRATEGIES(DECLARE)

namespace {

// A strategy that began as a copy of another may still have its name.
std::vector<StrategyInfo> told_apart(std::vector<StrategyInfo> list) {
  for (auto later = list.begin(); later != list.end(); ++later) {
    for (const StrategyInfo& earlier : std::span(list.begin(), later)) {
      if (earlier.name != later->name) continue;
      throw std::logic_error("the strategy name '" + std::string(later->name) +
                             "' is taken; change it in your StrategyInfo and build again");
    }
  }
  return list;
}

}  // namespace

std::span<const StrategyInfo> all_strategies() {
#define DESCRIBE(name) name(),
  static const std::vector<StrategyInfo> list =
      told_apart({STRATEGIES(DESCRIBE) EXTRA_STRATEGIES(DESCRIBE)});
  return list;
}

const StrategyInfo& strategy_named(std::string_view name) {
  for (const StrategyInfo& strategy : all_strategies()) {
    if (strategy.name == name) return strategy;
  }
  throw std::out_of_range("no strategy " + std::string(name));
}

}  // namespace glclbench
