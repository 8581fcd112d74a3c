#include "bench/results/analysis/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/results/analysis/wording.hpp"

namespace glclbench {

void Coverage::add(const Case& of) {
  for (const Axis& axis : all_axes()) {
    if (axis.role == Axis::kRoute || axis.member == AxisMember(&Case::height)) continue;
    const std::string value =
        axis.role == Axis::kSize ? dimensions_text(of.width, of.height) : axis_text(axis, of);
    Values& values = axes_[&axis];
    if (!value.empty() && values.seen.insert(value).second) values.ordered.push_back(value);
  }
}

std::string Coverage::part_of(const Coverage& whole) const {
  std::vector<std::string> parts;
  for (const auto& [axis, values] : axes_) {
    if (!values.seen.empty() && values.seen.size() < whole.axes_.at(axis).seen.size()) {
      parts.push_back(listed(values.ordered));
    }
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, "; "));
}

}  // namespace glclbench
