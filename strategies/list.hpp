// The strategies, as far as code that loads no driver needs to know them.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "strategies/limit.hpp"

namespace glclbench {

class Strategy;
struct Rig;

enum class Route {
  kGlOnly,    // no OpenCL
  kHost,      // through host memory; works between any two devices, and on a part of the rows
  kSharing,   // needs a CL context made with the GL context
  kImported,  // allocates its own textures
};

enum class Marker { kCircle, kSquare, kDiamond, kTriangle, kTriangleDown, kCross, kPlus, kStar };

// In charts. A strategy that names no colour is given one that no other has.
struct Look {
  std::string_view colour;  // "#RRGGBB"
  Marker marker = Marker::kCircle;
};

struct StrategyInfo {
  std::string_view name;
  Route route = Route::kHost;
  // The steps of a frame, each as the limit that it cannot beat. They give the route's bound.
  std::vector<BoundTerm> limit;
  // Throws Unsupported when the driver refuses.
  std::function<std::unique_ptr<Strategy>(const Rig&)> make;
  std::string_view summary;  // how the bytes move, in one line
  Look look;
};

std::span<const StrategyInfo> all_strategies();
const StrategyInfo& strategy_named(std::string_view name);

}  // namespace glclbench
