#include "bench/measuring/run/collector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/text.hpp"
#include "bench/measuring/run/bounds.hpp"
#include "bench/measuring/run/figures.hpp"
#include "bench/measuring/run/limit_choice.hpp"
#include "bench/results/analysis/fits.hpp"
#include "bench/results/records/statistics.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMaxWarnings = 100;

std::string for_the_file(const std::string& text) {
  return printable(without_paths(text)).substr(0, kMaxReasonBytes);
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
  return fmt::format("{} {} {} {}", limit_name(limit), limit.gl_device, limit.gl_context,
                     limit.cl_device.value_or(-1));
}

Collector::Collector(const RunOptions& options, const Plan& plan, Results base)
    : options_(options), plan_(plan), results_(std::move(base)), repetitions_(plan.cases.size()) {
  for (const PlannedCase& planned : plan.cases) {
    results_.cases.push_back(planned.record);
    results_.cases.back().reason = "the run ended before this case";
  }
}

void Collector::add_case(std::size_t index, const Reply& reply) {
  if (reply.status == Status::kInterrupted) return;
  const PlannedCase& planned = plan_.cases[index];
  const DevicePair& device_pair = plan_.device_pairs[planned.device_pair];
  CaseRecord& record = results_.cases[index] = planned.record;
  record.status = reply.status;
  if (reply.status == Status::kOk) {
    repetitions_[index].push_back(reply.repetition);
    fill_figures(record, repetitions_[index]);
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < reply.repetition.split_rows.size(); ++i) {
      rows.push_back(fmt::format("{}:{}", device_pair.cl[i], reply.repetition.split_rows[i]));
    }
    if (device_pair.split()) record.split_rows = fmt::format("{}", fmt::join(rows, ","));
  } else {
    record.reason = for_the_file(reply.reason);
    if (is_failure(reply.status)) record.command = repeat_command(options_, device_pair, planned);
  }
  if (strategy_named(record.strategy).route != Route::kSharing) return;
  // A frame that is too large, or a job that no route can do, says nothing about sharing.
  if (reply.cause == Cause::kTooLarge || reply.cause == Cause::kOutOfMemory ||
      reply.cause == Cause::kImpossible)
    return;
  for (DeviceRecord& device : results_.devices) {
    if (device.api != "cl" || device.index != record.cl_device) continue;
    device.sharing_works = device.sharing_works.value_or(false) || reply.status == Status::kOk;
  }
}

std::vector<double> Collector::found_weights(std::size_t index) const {
  if (repetitions_[index].empty() || !plan_.cases[index].task.weights.empty())
    return plan_.cases[index].task.weights;
  std::vector<double> weights;
  for (const int rows : repetitions_[index].front().split_rows)
    weights.push_back(padded_width(rows));
  return weights;
}

void Collector::add_limit(const LimitRecord& which, double median_us) {
  const auto [entry, is_new] = limits_.try_emplace(limit_key(which), results_.limits.size());
  if (is_new) results_.limits.push_back(which);
  LimitRecord& limit = results_.limits[entry->second];
  limit.repetition_medians_us.push_back(median_us);
  limit.median_us = median(limit.repetition_medians_us);
  if (limit.bytes > 0) limit.gb_per_s = static_cast<double>(limit.bytes) / limit.median_us / 1000;
}

void Collector::warn(const std::string& warning) {
  std::vector<std::string>& warnings = results_.context.warnings;
  const std::string text = for_the_file(warning);
  if (warnings.size() < kMaxWarnings && std::count(warnings.begin(), warnings.end(), text) == 0) {
    warnings.push_back(text);
  }
}

const Results& Collector::results() {
  for (std::size_t index = 0; index < results_.cases.size(); ++index) {
    CaseRecord& record = results_.cases[index];
    if (record.status != Status::kOk) continue;
    const DevicePair& device_pair = plan_.device_pairs[plan_.cases[index].device_pair];
    apply_bound(record, device_pair, [&](Limit limit) -> std::optional<double> {
      const auto found = limits_.find(limit_key(limit_record(limit, device_pair, record)));
      if (found == limits_.end()) return std::nullopt;
      return results_.limits[found->second].median_us;
    });
  }
  results_.fits = fit_costs(results_);
  return results_;
}

}  // namespace glclbench
