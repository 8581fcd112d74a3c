#include "bench/results/analysis/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {

void Coverage::add(const Case& of) {
  const auto add_value = [&](const Axis* axis, const std::string& value) {
    auto& values = axes_[axis];
    if (!value.empty()) ++values[value];
  };
  for (const Axis& axis : all_axes()) {
    if (axis.role == Axis::kRoute || axis.member == AxisMember(&Case::height)) continue;
    std::string value =
        axis.role == Axis::kSize ? dimensions_text(of.width, of.height) : axis_text(axis, of);
    // A bare number would not say what it counts.
    const bool named = std::holds_alternative<std::string Case::*>(axis.member);
    if (!named && axis.role != Axis::kSize && !value.empty())
      value = fmt::format("{} {}", lower_case(axis.label), value);
    add_value(&axis, value);
  }
  const std::string foreign = foreign_words(of);
  add_value(nullptr, foreign.empty() ? "other axes at their defaults" : foreign.substr(2));
}

std::string Coverage::part_of(const Coverage& whole, std::size_t most) const {
  std::vector<std::string> parts;
  for (const auto& [axis, values] : axes_) {
    if (values.empty() || values.size() > most || values.size() >= whole.axes_.at(axis).size())
      continue;
    parts.push_back(listed(transformed(values, [](const auto& value) { return value.first; })));
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, "; "));
}

}  // namespace glclbench
