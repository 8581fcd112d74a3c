#include "bench/results/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace glclbench {
namespace {

using Number = std::optional<double> Case::*;

constexpr std::size_t kBasicAxes = 10;
constexpr std::size_t kRequiredAxes = 6;

// The order is that of a case's name and of the CSV's columns, so a new row goes last.
std::vector<Axis> axis_table() {
  using enum Axis::Role;
  constexpr bool kKeepsAnswers = true, kShapesGlObject = true;
  // clang-format off
  return {
      {&Case::strategy, "strategy", "strategy", "Strategy", kRoute, "{}", "", "the routes"},
      {&Case::workload, "workload", "workload", "Workload", kFrames, "/{}", "", "the kernels"},
      {&Case::format, "format", "format", "Format", kFrames, "/{}", "",
       "of the pixels, or as GL spells it"},
      {&Case::width, "width", "", "Width", kSize, "/{}"},
      {&Case::height, "height", "", "Height", kSize, "x{}"},
      {&Case::mode, "mode", "mode", "Mode", kPace, "/{}", "",
       "one frame at a time, flat out, or one at each tick (all: the first two)",
       {"latency", "throughput", "paced"}},
      {&Case::depth, "depth", "depth", "Depth", kPace, "/depth:{}", " at depth {}",
       "the most frames in flight, flat out or paced (default 3)", {}, 16},
      {&Case::threshold, "threshold", "threshold", "Threshold", kFrames, "/threshold:{}", "",
       "the difference that changed-region lets pass (default 0)"},
      {&Case::split, "split", "split", "Split", kRoute, "/split:{}"},
      {&Case::input, "input", "", "Images"},
      {&Case::render_time_us, "render_time_us", "render-time", "Render time", kPace,
       "/render-time:{}", ", {} of rendering",
       "how long GL renders in each frame, such as 4ms (default 0); selects throughput mode "
       "unless the run is paced"},
      {&Case::render, "render", "render", "Rendering", kFrames, "/render:{}", ", rendered by {}",
       "how GL makes a frame", {"compute", "draw"}, 0, false, kShapesGlObject},
      {&Case::direction, "direction", "direction", "Direction", kFrames, "/direction:{}", ", {}",
       "whether the output image goes back to GL", {"to-cl", "round-trip"}, 0, kKeepsAnswers},
      {&Case::texture, "texture", "texture", "Texture", kFrames, "/texture:{}", ", {} texture",
       "the GL object that holds the frame",
       {"2d", "array", "cube", "3d", "rectangle", "mip", "renderbuffer", "msaa"}, 0,
       kKeepsAnswers, kShapesGlObject},
      {&Case::kernel, "kernel", "", "Kernel"},
      {&Case::fps, "fps", "fps", "Frame rate", kPace, "/fps:{}", ", {} fps",
       "ticks a second, 1 to 1000, such as 59.94 (default 60); selects paced mode"},
      {&Case::batch, "batch", "batch", "Batch", kPace, "/batch:{}", ", batches of {}",
       "frames that go to OpenCL together, at most --depth (default 1); selects throughput mode", {},
       16},
  };
  // clang-format on
}

std::string value_text(const auto& value) { return fmt::format("{}", value); }

template <class T>
std::string value_text(const std::optional<T>& value) {
  return value ? value_text(*value) : "";
}

void set_value(std::string& value, const std::string& text) { value = text; }

void set_value(auto& number, const std::string& text) {
  std::from_chars(text.data(), text.data() + text.size(), number);
}

template <class T>
void set_value(std::optional<T>& value, const std::string& text) {
  set_value(value.emplace(), text);
}

std::string part_of(std::string_view format, const Axis& axis, const Case& of) {
  return fmt::format(fmt::runtime(format), axis_text(axis, of));
}

}  // namespace

std::span<const Axis> all_axes() {
  static const std::vector<Axis> axes = axis_table();
  return axes;
}

std::span<const Axis> basic_axes() { return all_axes().first(kBasicAxes); }
std::span<const Axis> further_axes() { return all_axes().subspan(kBasicAxes); }

bool Axis::required() const { return this < &all_axes()[kRequiredAxes]; }

const Axis& axis_of(AxisMember member) {
  return *std::ranges::find(all_axes(), member, &Axis::member);
}

std::string time_text(double microseconds) {
  return microseconds == 0 ? "0" : fmt::format("{:.12g}ms", microseconds / 1000);
}

std::string axis_text(const Axis& axis, const Case& of) {
  if (axis.is_time()) return time_text((of.*std::get<Number>(axis.member)).value_or(0));
  return visit_value(axis, of, [](const auto& value) { return value_text(value); });
}

std::string axis_text(const ForeignValue& on) {
  const double* number = std::get_if<double>(&on.value);
  if (number == nullptr) return std::get<std::string>(on.value);
  return on.field.ends_with("_us") ? time_text(*number) : fmt::format("{:.12g}", *number);
}

std::string option_of(const ForeignValue& on) {
  std::string option = on.field.substr(0, on.field.size() - (on.field.ends_with("_us") ? 3 : 0));
  std::ranges::replace(option, '_', '-');
  return option;
}

const ForeignValue& foreign_value(const Case& of, const ForeignValue& usual) {
  for (const ForeignValue& own : of.foreign) {
    if (own.field == usual.field) return own;
  }
  return usual;
}

std::string foreign_words(const Case& of, Axis::Role role) {
  std::string words;
  for (const ForeignValue& on : of.foreign) {
    if (on.of_route == (role == Axis::kRoute)) words += ", " + option_of(on) + " " + axis_text(on);
  }
  return words;
}

void set_axis(const Axis& axis, Case& of, const std::string& text) {
  visit_value(axis, of, [&](auto& value) { set_value(value, text); });
  if (!axis.is_time()) return;
  std::optional<double>& time = of.*std::get<Number>(axis.member);
  time = std::round(time.value_or(0) * 1000);
  if (time == 0.0) time.reset();
}

bool at_default(const Axis& axis, const Case& of) {
  static const Case defaults;
  if (const auto* number = std::get_if<Number>(&axis.member)) {
    return (of.**number).value_or(0) == 0;
  }
  return std::visit([&](auto member) { return of.*member == defaults.*member; }, axis.member);
}

Case without(Case of, const AxisMembers& axes) {
  static const Case defaults;
  for (const AxisMember& axis : axes) {
    std::visit([&](auto member) { of.*member = defaults.*member; }, axis);
  }
  return of;
}

Case only(const Case& of, const AxisMembers& axes) {
  Case kept;
  for (const AxisMember& axis : axes) {
    std::visit([&](auto member) { kept.*member = of.*member; }, axis);
  }
  return kept;
}

AxisMembers axes_in_role(Axis::Role role) {
  AxisMembers members;
  for (const Axis& axis : all_axes()) {
    if (axis.role == role) members.push_back(axis.member);
  }
  return members;
}

AxisMembers axes_with(bool Axis::*property) {
  AxisMembers members;
  for (const Axis& axis : all_axes()) {
    if (axis.*property) members.push_back(axis.member);
  }
  return members;
}

Case job_of(const Case& of) {
  static const AxisMembers routes = axes_in_role(Axis::kRoute);
  Case job = without(of, routes);
  std::erase_if(job.foreign, [](const ForeignValue& on) { return on.of_route; });
  return job;
}

Case series_key(const Case& of) {
  static const AxisMembers sizes = axes_in_role(Axis::kSize);
  return without(job_of(of), sizes);
}

std::string case_stem(const Case& of) {
  std::string stem;
  for (const Axis& axis : all_axes()) {
    if (axis.required() || !at_default(axis, of)) stem += part_of(axis.in_name, axis, of);
  }
  for (const ForeignValue& on : of.foreign) stem += "/" + option_of(on) + ":" + axis_text(on);
  return stem;
}

std::string case_title(const Case& of) {
  std::string title = of.workload;
  if (of.threshold.value_or(0) != 0) title += " over " + value_text(of.threshold);
  title += fmt::format(", {}, {}", of.format, of.mode);
  for (const Axis& axis : all_axes()) {
    if (!at_default(axis, of)) title += part_of(axis.in_title, axis, of);
  }
  return title + foreign_words(of);
}

}  // namespace glclbench
