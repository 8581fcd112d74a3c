// The strategies, as far as code that loads no driver needs to know them.
#pragma once

#include <algorithm>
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
  kImported,  // both APIs import its textures, or its buffers if it packs
};

// What a strategy handles beyond the basic formats in a 2D texture, one way. For any other case it
// is `unsupported`, and is not even made.
struct Abilities {
  bool every_format = false, every_texture = false, round_trip = false;
};
inline constexpr Abilities kEverything{true, true, true};

enum class Marker { kCircle, kSquare, kDiamond, kTriangle, kTriangleDown, kCross, kPlus, kStar };

// In charts. A strategy that names no colour is given one that no other has.
struct Look {
  std::string_view colour;  // "#RRGGBB"
  Marker marker = Marker::kCircle;
};

// Where the frame loop runs OpenCL's part of a route: see Strategy.
enum class ClThread { kRendering, kSecondIfPaced, kSecond };

struct StrategyInfo {
  std::string_view name;
  Route route = Route::kHost;
  // The steps of a frame, each as the limit that it cannot beat. They give the route's bound.
  std::vector<BoundTerm> limit;
  // Throws Unsupported when the driver refuses.
  std::function<std::unique_ptr<Strategy>(const Rig&)> make;
  std::string_view summary;  // how the bytes move, in one line
  Look look;
  Abilities can;
  bool packs = false;  // what it shares or imports is a GL buffer, and not the texture
  ClThread thread = ClThread::kRendering;
  // Its place, from 1, among the routes that `doctor` recommends where a texture does not share.
  int way_around = 0;

  [[nodiscard]] bool needs(Limit wanted) const {
    return std::any_of(limit.begin(), limit.end(), [&](const BoundTerm& term) {
      return std::count(term.limits.begin(), term.limits.end(), wanted) > 0;
    });
  }
};

std::span<const StrategyInfo> all_strategies();
const StrategyInfo& strategy_named(std::string_view name);

}  // namespace glclbench
