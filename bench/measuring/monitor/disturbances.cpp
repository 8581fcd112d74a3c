// What the conditions of a run's requests mean for its cases. Pure code.
#include <algorithm>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/measuring/monitor/monitor.hpp"

namespace glclbench {
namespace {

// A busy CPU or a throttled GPU is often a passing thing, so each must be seen `least` times.
std::vector<std::string> causes_in(std::span<const Conditions> all, std::size_t least) {
  const auto seen = [&](bool Conditions::*sign) -> std::size_t {
    return std::ranges::count(all, true, sign);
  };
  std::vector<std::string> causes;
  if (seen(&Conditions::gpu_shared) > 0) causes.emplace_back("another process used the GPU");
  if (seen(&Conditions::throttled) >= least) causes.emplace_back("the GPU was throttled");
  if (seen(&Conditions::cpus_shared) >= least) causes.emplace_back("other processes took the CPUs");
  return causes;
}

void record_gpu_state(CaseRecord& record, std::span<const Conditions> all) {
  const auto keep_lower = [](std::optional<int>& kept, std::optional<int> value) {
    if (value && (!kept || value < kept)) kept = value;
  };
  std::set<std::string> reasons;
  for (const Conditions& conditions : all) {
    for (const GpuState& gpu : conditions.gpus) {
      keep_lower(record.gpu_clock_mhz, gpu.clock_mhz);
      keep_lower(record.gpu_memory_clock_mhz, gpu.memory_clock_mhz);
      record.gpu_temperature_c = std::max(record.gpu_temperature_c, gpu.temperature_c);
      reasons.insert(gpu.throttle_reasons.begin(), gpu.throttle_reasons.end());
    }
  }
  record.throttle_reasons.assign(reasons.begin(), reasons.end());
}

}  // namespace

void apply_conditions(CaseRecord& record, std::span<const Conditions> of_repetitions,
                      std::span<const Conditions> of_limits) {
  record_gpu_state(record, of_repetitions);
  // Fewer than half of the repetitions cannot carry their median away.
  std::vector<std::string> causes =
      causes_in(of_repetitions, std::max<std::size_t>((of_repetitions.size() + 1) / 2, 1));
  if (record.disturbance) causes.push_back(*record.disturbance);
  // An honest case looks too fast beside limits that were slowed.
  if (causes.empty() && contains(record.flags, "suspect")) {
    causes = causes_in(of_limits, 1);
    if (!causes.empty()) causes.back() += " while the limits were measured";
  }
  if (causes.empty()) return;
  record.disturbance = joined(causes, ", and ");
  std::erase(record.flags, "suspect");
  std::erase(record.flags, "disturbed");
  record.flags.emplace_back("disturbed");
}

}  // namespace glclbench
