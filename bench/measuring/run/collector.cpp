#include "bench/measuring/run/collector.hpp"

#include <fmt/format.h>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/run/alternatives.hpp"
#include "bench/measuring/run/bounds.hpp"
#include "bench/measuring/run/figures.hpp"
#include "bench/measuring/run/limit_choice.hpp"
#include "bench/measuring/run/resume.hpp"
#include "bench/results/analysis/fits.hpp"
#include "bench/results/analysis/series.hpp"
#include "bench/results/records/repeat_command.hpp"
#include "bench/results/records/statistics.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

std::string for_the_file(const std::string& text) {
  return shortened(printable(without_paths(text)), kMaxReasonBytes);
}

std::string ending_with(std::string_view reason, const std::string& advice) {
  if (reason.ends_with('.')) reason.remove_suffix(1);
  return shortened(reason, kMaxReasonBytes - advice.size() - 2) + "; " + advice;
}

}  // namespace

std::string limit_name(const LimitRecord& limit) {
  std::string name =
      fmt::format("{}/{}{}/{}x{}", limit.kind, limit.workload ? *limit.workload + "/" : "",
                  limit.format, limit.width, limit.height);
  for (const auto& [field, value] : limit.axes) name += fmt::format("/{}:{}", field, value);
  return name;
}

std::string limit_key(const LimitRecord& limit) {
  return fmt::format("{} {} {} {}", limit_name(limit), limit.gl_device, context_text(limit),
                     limit.cl_device.value_or(-1));
}

Collector::Collector(const Plan& plan, Results base)
    : plan_(plan), results_(std::move(base)), repetitions_(plan.cases.size()) {
  for (const PlannedCase& planned : plan.cases) {
    results_.cases.push_back(planned.record);
    results_.cases.back().reason = "the run ended before this case";
  }
}

void Collector::resume(const Results& earlier) {
  ContextRecord& context = results_.context;
  const std::string today = std::exchange(context.date, earlier.context.date);
  context.peak_memory_mb = earlier.context.peak_memory_mb;
  context.custom.insert(earlier.context.custom.begin(), earlier.context.custom.end());
  if (earlier.context.options.contains("monitor")) context.options["monitor"] = "off";
  for (const std::string& warning : earlier.context.warnings) add_once(context.warnings, warning);
  warn("the run was stopped, and resumed at " + today);
  results_.devices = earlier.devices;
  for (std::size_t index = 0; index < earlier.cases.size(); ++index) {
    const CaseRecord& record = results_.cases[index] = earlier.cases[index];
    // Which of its repetitions were disturbed is not known, so an unfinished case starts again.
    if (is_disturbed(record) && std::ssize(record.repetition_medians_us) < plan_.repetitions)
      continue;
    const GpuState gpu{.clock_mhz = record.gpu_clock_mhz,
                       .memory_clock_mhz = record.gpu_memory_clock_mhz,
                       .temperature_c = record.gpu_temperature_c,
                       .throttle_reasons = record.throttle_reasons};
    for (const Repetition& repetition : repetitions_of(record))
      add_attempt(index, repetition, {.gpus = {gpu}});
    resumed_cases_[index] = static_cast<int>(repetitions_[index].size());
  }
  for (LimitRecord limit : earlier.limits) {
    std::vector<double> times_us = std::exchange(limit.repetition_medians_us, {});
    if (times_us.empty()) times_us = {limit.median_us};
    for (const double time_us : times_us)
      add_limit(limit, {time_us, limit.p05_us.value_or(time_us)});
    resumed_limits_[limit_key(limit)] = static_cast<int>(times_us.size());
  }
}

int Collector::resumed(const LimitRecord& which) const {
  const auto found = resumed_limits_.find(limit_key(which));
  return found == resumed_limits_.end() ? 0 : found->second;
}

void Collector::add_attempt(std::size_t index, const Repetition& repetition, Conditions seen) {
  repetitions_[index].push_back(repetition);
  attempts_[plan_.cases[index].device_pair].push_back(
      {index, repetition.figure_us, repetition.cost_us, repetition.yardstick, std::move(seen)});
}

void Collector::add_case(std::size_t index, Reply reply, Conditions seen) {
  if (reply.status == Status::kInterrupted) return;
  const std::vector<Repetition>& repetitions = repetitions_[index];
  // A rate at the edge of what the machine can do is kept in one repetition, and not in the next.
  if (reply.status == Status::kUnsupported && reply.cause != Cause::kTooSlow &&
      !repetitions.empty()) {
    reply.status = Status::kError;
    reply.reason = fmt::format("it had run before, and failed in repetition {}: {}",
                               repetitions.size() + 1, reply.reason);
  }
  const PlannedCase& planned = plan_.cases[index];
  const DevicePair& device_pair = plan_.device_pairs[planned.device_pair];
  CaseRecord& record = results_.cases[index] = planned.record;
  record.status = reply.status;
  refused_.erase(index);
  if (reply.status == Status::kOk) {
    add_attempt(index, reply.repetition, std::move(seen));
    fill_figures(record, repetitions);
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < reply.repetition.rows.size(); ++i) {
      rows.push_back(fmt::format("{}:{}", device_pair.cl[i], reply.repetition.rows[i]));
    }
    if (device_pair.split()) record.split_rows = joined(rows, ",");
  } else {
    record.reason = for_the_file(reply.reason);
    if (is_failure(reply.status)) record.command = repeat_command(results_, record);
    if (reply.cause == Cause::kRefused && reply.phase != Phase::kOpeningDrivers)
      refused_.insert(index);
  }
  if (strategy_named(record.strategy).route == Route::kSharing) note_sharing(record, reply);
}

void Collector::add_limit(const LimitRecord& which, const LimitTime& time) {
  LimitRecord& limit = limits_[limit_key(which)];
  if (limit.repetition_medians_us.empty()) limit = which;
  limit.repetition_medians_us.push_back(time.median_us);
  limit.p05_us = std::min(limit.p05_us.value_or(time.p05_us), time.p05_us);
  limit.median_us = median(limit.repetition_medians_us);
  if (limit.bytes > 0) limit.gb_per_s = static_cast<double>(limit.bytes) / limit.median_us / 1000;
}

void Collector::note_sharing(const CaseRecord& record, const Reply& reply) {
  // A frame that is too large, or a job that no route can do, says nothing about sharing.
  if (reply.cause != Cause::kNone && reply.cause != Cause::kRefused) return;
  for (DeviceRecord& device : results_.devices) {
    if (device.api != "cl" || device.index != record.cl_device) continue;
    device.sharing_works = device.sharing_works.value_or(false) || reply.status == Status::kOk;
  }
}

std::vector<double> Collector::found_weights(std::size_t index) const {
  if (repetitions_[index].empty() || !plan_.cases[index].task.weights.empty())
    return plan_.cases[index].task.weights;
  std::vector<double> weights;
  for (const int rows : repetitions_[index].front().rows) weights.push_back(padded_width(rows));
  return weights;
}

void Collector::warn(const std::string& warning) {
  add_once(results_.context.warnings, for_the_file(warning));
}

CaseRecord Collector::measured(std::size_t index, const Disturbances& found) const {
  CaseRecord record = results_.cases[index];
  const std::vector<std::size_t> kept = found.kept(index);
  if (kept.size() < repetitions_[index].size()) {
    static_cast<Figures&>(record) = {.split_rows = record.split_rows};
    fill_figures(record, transformed(kept, [&](std::size_t i) { return repetitions_[index][i]; }));
  }
  const DevicePair& device_pair = plan_.device_pairs[plan_.cases[index].device_pair];
  apply_bound(record, strategy_named(record.strategy), device_pair,
              [&](Limit limit) -> std::optional<double> {
                const LimitRecord* times =
                    limits_.find(limit_key(limit_record(limit, device_pair, record)));
                return times == nullptr ? std::nullopt : times->p05_us;
              });
  return record;
}

Collector::Retakes Collector::retakes(std::size_t device_pair) const {
  const Disturbances found = disturbances(device_pair);
  Retakes retakes{found.retakes()};
  std::erase_if(retakes.cases, [&](std::size_t index) { return !open(index); });
  for (std::size_t index = 0; index < plan_.cases.size(); ++index) {
    if (plan_.cases[index].device_pair == device_pair && record(index).status == Status::kOk &&
        found.doubts_limits(measured(index, found)))
      retakes.limits_of.push_back(index);
  }
  return retakes;
}

Results Collector::results() const {
  Results results = results_;
  for (const auto& [key, limit] : limits_) results.limits.push_back(limit);
  std::vector<Disturbances> of_pairs;
  for (std::size_t device_pair = 0; device_pair < plan_.device_pairs.size(); ++device_pair) {
    for (const std::string& remark : of_pairs.emplace_back(disturbances(device_pair)).remarks())
      add_once(results.context.warnings, remark);
  }
  const std::vector<std::string> advice = alternatives(results.cases);
  for (std::size_t index = 0; index < results.cases.size(); ++index) {
    CaseRecord& record = results.cases[index];
    if (refused_.contains(index) && !advice[index].empty()) {
      record.reason = ending_with(record.reason.value_or(""), advice[index]);
    }
    if (record.status != Status::kOk) continue;
    const Disturbances& found = of_pairs[plan_.cases[index].device_pair];
    record = measured(index, found);
    found.apply(index, record);
  }
  results.fits = fit_costs(results);
  return results;
}

}  // namespace glclbench
