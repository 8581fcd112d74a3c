// The strategies, as far as code that loads no driver needs to know them.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace glclbench {

class Strategy;
struct Rig;

enum class Route {
  kGlOnly,    // no OpenCL
  kHost,      // through host memory; works between any two devices, and on a part of the rows
  kSharing,   // needs a CL context made with the GL context
  kImported,  // allocates its own textures
};

struct StrategyInfo {
  std::string_view name;
  Route route = Route::kHost;
  // The kinds of limit whose sum is the least that a frame can take. "a|b" is the larger of two.
  std::vector<std::string_view> limit;
  // Throws Unsupported when the driver refuses.
  std::function<std::unique_ptr<Strategy>(const Rig&)> make;
};

std::span<const StrategyInfo> all_strategies();
const StrategyInfo& strategy_named(std::string_view name);

}  // namespace glclbench
