#include "bench/measuring/options/presets.hpp"

#include "bench/base/lists.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

std::vector<Preset> preset_table() {
  const std::string small = "256..1024,1080p";
  const std::string sizes = small + ",2048,4k,4096";
  const AxisLists both_modes = {{"mode", {"latency", "throughput"}}};
  AxisLists variety = both_modes;
  for (const Format& format : kFormats) {
    if (format.basic) variety["format"].emplace_back(format.name);
  }
  variety["workload"] = names_in(all_workloads());
  const AxisLists busy = {{"mode", {"throughput"}},
                          {"render-time", {"4ms"}},
                          {"render", {"draw"}},
                          {"direction", {"to-cl", "round-trip"}}};
  const AxisLists vsync = {{"mode", {"paced"}}, {"render-time", {"4ms"}}, {"render", {"draw"}}};
  return {
      {"quick", 1, 0.5, true, {{"256,1024", "256,1024"}}},
      {"default", 5, 1, false, {{sizes, small}}},
      {"app", 3, 1, false, {{"1080p,4k", "720p", busy}}},
      {"vsync", 3, 1, false, {{"1080p,4k", "720p", vsync}}},
      {"full", 3, 0.5, false, {{sizes, small, both_modes}, {"1080p", "1080p", variety}}},
  };
}

}  // namespace

std::span<const Preset> all_presets() {
  static const std::vector<Preset> presets = preset_table();
  return presets;
}

}  // namespace glclbench
