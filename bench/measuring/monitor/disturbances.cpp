#include "bench/measuring/monitor/disturbances.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "bench/base/lists.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

// A yardstick's best is a low quantile, so that one lucky reading does not set it.
constexpr double kBest = 0.1;
// Slow is this many times the best. A host's pace depends on its core, and on where its pages lie.
constexpr double kSlowGpu = 1.25, kSlowHost = 1.5;
// A trivial dispatch takes 0.02 ms on an idle H200, and 2.5 ms beside a busy process.
constexpr double kQueuedUs = 1000;
// A figure within this of the undisturbed ones did not suffer.
constexpr double kTolerance = 0.05, kCostToleranceUs = 20;

struct CauseInfo {
  const char *text, *advice;
};
constexpr auto kCauses = std::to_array<CauseInfo>({
    {"another process used the GPU", "stop it"},
    {"the GPU was throttled", "let it cool, or give it more power"},
    {"the GPU slowed down", "stop other users of the GPU, and turn its power saving off"},
    {"other processes took the CPUs", "stop them"},
    {"the host slowed down", "turn power saving off, or in a virtual machine try another host"},
});

std::string cause_text(const Disturbances::Causes& causes) {
  std::vector<std::string> texts;
  for (const auto cause : causes) texts.emplace_back(kCauses.at(cause).text);
  return joined(texts, ", and ");
}

double best_us(std::span<const Attempt> attempts, double Yardstick::*part) {
  std::vector<double> times_us;
  for (const Attempt& attempt : attempts) {
    if (attempt.yardstick.*part > 0) times_us.push_back(attempt.yardstick.*part);
  }
  return times_us.empty() ? 0 : quantile(times_us, kBest);
}

// These signs need no better reading beside them, so they show in a run that is slow throughout.
bool waited_for_gpu(const Attempt& attempt) {
  return attempt.conditions.gpu_full ||
         (attempt.conditions.gpu_shared && attempt.yardstick.wait_us > kQueuedUs);
}

bool was_read(const Attempt& attempt) { return attempt.yardstick.host_us > 0; }

std::set<std::string> reasons_in(const Conditions& conditions) {
  std::set<std::string> reasons;
  for (const GpuState& gpu : conditions.gpus)
    reasons.insert(gpu.throttle_reasons.begin(), gpu.throttle_reasons.end());
  return reasons;
}

bool no_worse(const Attempt& attempt, std::span<const Attempt* const> quiet) {
  if (quiet.empty()) return false;
  const double figure_us = median(transformed(quiet, &Attempt::figure_us));
  const double cost_us =
      median(transformed(quiet, [](const Attempt* one) { return one->cost_us.value_or(0); }));
  return attempt.figure_us <= (1 + kTolerance) * figure_us &&
         attempt.cost_us.value_or(0) <= cost_us + std::max(kTolerance * cost_us, kCostToleranceUs);
}

void record_gpu_state(CaseRecord& record, const Conditions& conditions) {
  const auto keep_lower = [](std::optional<int>& kept, std::optional<int> value) {
    if (value && (!kept || value < kept)) kept = value;
  };
  for (const GpuState& gpu : conditions.gpus) {
    keep_lower(record.gpu_clock_mhz, gpu.clock_mhz);
    keep_lower(record.gpu_memory_clock_mhz, gpu.memory_clock_mhz);
    record.gpu_temperature_c = std::max(record.gpu_temperature_c, gpu.temperature_c);
  }
  for (const std::string& reason : reasons_in(conditions))
    add_once(record.throttle_reasons, reason);
  std::ranges::sort(record.throttle_reasons);
}

}  // namespace

Disturbances::Disturbances(std::span<const Attempt> attempts, std::span<const Conditions> of_limits,
                           int repetitions)
    : attempts_(attempts) {
  find_slow_attempts();
  for (std::size_t i = 0; i < attempts.size(); ++i) choices_[attempts[i].of_case].all.push_back(i);
  for (auto& [of_case, choice] : choices_) choose(choice, repetitions);
  for (const Conditions& conditions : of_limits) {
    if (conditions.gpu_shared) of_limits_.insert(kGpuShared);
    if (conditions.cpus_shared) of_limits_.insert(kCpusShared);
  }
}

void Disturbances::find_slow_attempts() {
  const double slow_gpu_us = kSlowGpu * best_us(attempts_, &Yardstick::gpu_us);
  const double slow_host_us = kSlowHost * best_us(attempts_, &Yardstick::host_us);
  std::multiset<std::string> reasons;
  std::size_t at_best = 0;
  for (const Attempt& attempt : attempts_) {
    if (!was_read(attempt) || attempt.yardstick.gpu_us > slow_gpu_us) continue;
    reasons.merge(reasons_in(attempt.conditions));
    ++at_best;
  }
  for (const std::string& reason : reasons) {
    if (2 * reasons.count(reason) > at_best) usual_reasons_.insert(reason);
  }
  for (const Attempt& attempt : attempts_) {
    Causes& causes = slow_.emplace_back();
    if (waited_for_gpu(attempt)) {
      causes.insert(kGpuShared);
    } else if (attempt.yardstick.gpu_us > slow_gpu_us && !attempt.conditions.cpus_shared) {
      const bool throttled = !std::ranges::includes(usual_reasons_, reasons_in(attempt.conditions));
      causes.insert(throttled ? kThrottled : attempt.conditions.gpu_shared ? kGpuShared : kGpuSlow);
    }
    if (attempt.conditions.cpus_shared) {
      causes.insert(kCpusShared);
    } else if (attempt.yardstick.host_us > slow_host_us) {
      causes.insert(kHostSlow);
    }
  }
}

// Clocks follow the load: a light case lets them drop, and a heavy one meets the power cap. That is
// the case's own doing if it happens each time, although the machine was at its best in between.
bool Disturbances::slow_by_itself(const Choice& choice) const {
  const bool each_time = std::ranges::all_of(choice.all, [&](std::size_t i) {
    const Attempt& attempt = attempts_[i];
    return !slow_[i].empty() && !waited_for_gpu(attempt) && !attempt.conditions.cpus_shared;
  });
  for (std::size_t i = choice.all.front(); each_time && i < choice.all.back(); ++i) {
    if (slow_[i].empty()) return true;
  }
  return false;
}

void Disturbances::choose(Choice& choice, std::size_t repetitions) {
  std::vector<const Attempt*> quiet;
  for (const std::size_t i : choice.all) {
    if (slow_[i].empty()) quiet.push_back(&attempts_[i]);
  }
  const bool habit = slow_by_itself(choice);
  const auto sound = [&](std::size_t i) {
    return slow_[i].empty() || habit || no_worse(attempts_[i], quiet);
  };
  std::vector<std::size_t> ranked = choice.all;
  const auto spoilt = std::stable_partition(ranked.begin(), ranked.end(), sound);
  const std::size_t sound_ones = spoilt - ranked.begin();
  // A disturbance only adds time, so the fastest suffered least.
  std::ranges::sort(spoilt, ranked.end(), {},
                    [&](std::size_t i) { return attempts_[i].figure_us; });
  for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
    const std::size_t i = ranked[rank];
    if (rank < repetitions) choice.kept.push_back(i);
    if (rank < sound_ones) continue;
    if (rank < repetitions) {
      ++choice.spoilt;
      choice.causes.insert(slow_[i].begin(), slow_[i].end());
    } else if (sound_ones >= repetitions) {
      ++dropped_;
      of_dropped_.insert(slow_[i].begin(), slow_[i].end());
    }
  }
  std::ranges::sort(choice.kept);
}

std::vector<std::size_t> Disturbances::kept(std::size_t of_case) const {
  const Choice& choice = choices_.at(of_case);
  return transformed(choice.kept, [&](std::size_t i) -> std::size_t {
    return std::ranges::find(choice.all, i) - choice.all.begin();
  });
}

bool Disturbances::doubts_limits(const CaseRecord& record) const {
  return !of_limits_.empty() && contains(record.flags, "suspect");
}

void Disturbances::apply(std::size_t of_case, CaseRecord& record) const {
  const Choice& choice = choices_.at(of_case);
  for (const std::size_t i : choice.kept) record_gpu_state(record, attempts_[i].conditions);
  std::vector<std::string> causes;
  if (choice.disturbed()) causes.push_back(cause_text(choice.causes));
  if (record.disturbance) causes.push_back(*record.disturbance);
  if (causes.empty() && doubts_limits(record))
    causes.push_back(cause_text(of_limits_) + " while the limits were measured");
  if (causes.empty()) return;
  record.disturbance = joined(causes, ", and ");
  std::erase(record.flags, "suspect");
  std::erase(record.flags, "disturbed");
  record.flags.emplace_back("disturbed");
}

std::vector<std::size_t> Disturbances::retakes() const {
  std::vector<std::size_t> cases;
  for (const auto& [of_case, choice] : choices_) {
    if (choice.spoilt > 0) cases.push_back(of_case);
  }
  std::stable_partition(cases.begin(), cases.end(),
                        [&](std::size_t of_case) { return choices_.at(of_case).disturbed(); });
  for (std::size_t i = 0; !cases.empty() && i < attempts_.size(); ++i) {
    if (!slow_[i].empty() || !was_read(attempts_[i])) continue;
    cases.insert(cases.begin(), attempts_[i].of_case);
    break;
  }
  return cases;
}

std::vector<std::string> Disturbances::remarks() const {
  std::vector<std::string> lines;
  Causes lasting;
  for (const auto& [of_case, choice] : choices_) {
    if (choice.disturbed()) lasting.insert(choice.causes.begin(), choice.causes.end());
  }
  for (const Cause cause : lasting) {
    lines.push_back(
        fmt::format("{}: {}, and run again", kCauses.at(cause).text, kCauses.at(cause).advice));
  }
  if (dropped_ > 0) {
    lines.push_back(fmt::format("{} left out and measured again, because {}",
                                counted(dropped_, "disturbed repetition"),
                                cause_text(of_dropped_)));
  }
  const auto shared = std::ranges::count_if(
      attempts_, [](const Attempt& attempt) { return attempt.conditions.gpu_shared; });
  if (2 * shared > std::ssize(attempts_) && !lasting.contains(kGpuShared)) {
    lines.emplace_back(
        "another process had the GPU too, without slowing a usual frame; a throughput figure "
        "includes that process's share");
  }
  if (!usual_reasons_.empty()) {
    lines.push_back(fmt::format(
        "the GPU reports a limit on its clock ({}) at its best pace too, so that is taken for this "
        "machine's normal state",
        fmt::join(usual_reasons_, ", ")));
  }
  return lines;
}

}  // namespace glclbench
