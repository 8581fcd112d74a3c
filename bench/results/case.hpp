// What one case asks for, whatever the devices. Each axis has a row in the table of axes.cpp.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gpu/format.hpp"

namespace glclbench {

// A value on a foreign axis: one that a result file lists, and this build lacks.
struct ForeignValue {
  std::string field;
  std::variant<std::string, double> value;  // null is the empty text
  bool of_route = false;                    // the axis has the role kRoute

  auto operator<=>(const ForeignValue&) const = default;  // NOLINT(modernize-use-nullptr)
};

// A member's initial value is the axis's default. Cases are ordered, so they serve as keys.
struct Case {
  std::string strategy, workload = "abs-diff", format = "rgba8";
  int width = 0, height = 0;
  std::string mode = "latency";          // "throughput" or "paced"
  std::optional<int> depth;              // not for latency
  std::optional<double> threshold;       // workloads that take one
  std::optional<std::string> split;      // "0:3,1:1" or "auto"
  std::optional<std::string> input;      // identifies the user's images by content
  std::optional<double> render_time_us;  // not for latency; none for 0
  std::string render = "compute";
  std::string direction = "to-cl";
  std::string texture = "2d";
  std::optional<std::string> kernel;  // identifies the user's kernel by content
  std::optional<double> fps;          // paced only
  std::optional<int> batch;           // throughput only; none for 1
  std::vector<ForeignValue> foreign;  // those not at their default, sorted by field

  [[nodiscard]] Size size() const { return {width, height}; }
  [[nodiscard]] bool throughput() const { return mode == "throughput"; }
  [[nodiscard]] bool paced() const { return mode == "paced"; }
  [[nodiscard]] bool round_trip() const { return direction == "round-trip"; }
  [[nodiscard]] bool drawn() const { return render == "draw"; }
  [[nodiscard]] int frames_in_flight() const { return depth.value_or(1); }

  auto operator<=>(const Case&) const = default;  // NOLINT(modernize-use-nullptr)
};

}  // namespace glclbench
