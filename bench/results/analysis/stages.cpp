#include "bench/results/analysis/stages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/results/analysis/wording.hpp"

namespace glclbench {
namespace {

// The limit is measured at another moment than the stages, so it can be a little the longer.
constexpr double kWholeSwitch = 0.9;
constexpr const char* kSwitchLabel = "switching the GPU to OpenCL and back";

}  // namespace

std::optional<double> switch_us(const Results& results, const LimitIndex& limits,
                                const CaseRecord& record) {
  const DeviceRecord* device = DeviceIndex(results.devices).cl(record.cl_device);
  const LimitRecord* limit = limits.find(record, "switch");
  if (device == nullptr || device->software || record.cross_device || limit == nullptr)
    return std::nullopt;
  return limit->median_us;
}

std::string stages_text(const Results& results, const LimitIndex& limits,
                        const CaseRecord& record) {
  const std::optional<double> whole_us = switch_us(results, limits, record);
  bool switch_named = false;
  std::vector<std::pair<double, std::string>> parts;
  for (const auto& [name, time] : record.stages_us) {
    if (!time) continue;
    if (name == "waiting" && whole_us && *time >= kWholeSwitch * *whole_us) {
      switch_named = true;
      parts.emplace_back(std::min(*time, *whole_us), kSwitchLabel);
      if (*time > *whole_us) parts.emplace_back(*time - *whole_us, "other waiting");
    } else {
      const StageRecord* stage = entry_named(results.stages, name);
      parts.emplace_back(*time, stage != nullptr ? stage->label : name);
    }
  }
  std::ranges::sort(parts, std::greater());
  std::string text = listed(transformed(
      parts, [](const auto& part) { return part.second + " " + duration_text(part.first); }));
  if (text.empty() || !whole_us || switch_named) return text;
  return fmt::format("{}; these include {}, which alone takes {}", text, kSwitchLabel,
                     duration_text(*whole_us));
}

}  // namespace glclbench
