#include "bench/results/analysis/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/base/text.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {

void Coverage::add(const Case& of) {
  const auto add_value = [&](const Axis* axis, const std::string& value) {
    Values& values = axes_[axis];
    if (!value.empty() && values.seen.insert(value).second) values.ordered.push_back(value);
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
    const std::size_t count = values.seen.size();
    if (count > 0 && count <= most && count < whole.axes_.at(axis).seen.size()) {
      parts.push_back(listed(values.ordered));
    }
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, "; "));
}

}  // namespace glclbench
