#include "bench/measuring/run/collector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/text.hpp"
#include "bench/measuring/run/figures.hpp"
#include "bench/results/analysis/fits.hpp"
#include "bench/results/records/statistics.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

// A limit is a sum of medians, each with its own call overhead, so a case may come a little under.
constexpr double kSuspectShare = 0.6;
constexpr std::size_t kMaxWarnings = 100;

std::string for_the_file(const std::string& text) {
  return printable(without_paths(text)).substr(0, kMaxReasonBytes);
}

std::uint64_t bytes_moved(const std::string& kind, const Job& job) {
  if (kind.starts_with("kernel")) return job.kernel_bytes();
  if (kind == "device_copy" || kind == "pinned_both_ways") return 2 * job.frame_bytes();
  return kind.ends_with("load") || kind.ends_with("readback") || kind == "render"
             ? job.frame_bytes()
             : 0;
}

}  // namespace

bool is_gl_limit(const std::string& kind) {
  return kind.ends_with("readback") || kind == "render" || kind == "gl_dispatch" ||
         kind == "kernel_gl";
}

bool is_workload_limit(const std::string& kind) {
  return kind.starts_with("kernel") || kind == "floor" || kind == "shared_image_in_turn";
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
  // A frame that is too large says nothing about sharing.
  if (reply.reason.find("use a smaller size") != std::string::npos) return;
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

Collector::LimitKey Collector::limit_key(const DevicePair& device_pair, const Task& task,
                                         const std::string& kind) {
  return {device_pair.gl,
          device_pair.context,
          is_gl_limit(kind) || device_pair.cl.empty() ? -1 : device_pair.cl.front(),
          kind,
          is_workload_limit(kind) ? task.workload : "",
          task.format,
          task.size.width,
          task.size.height};
}

void Collector::add_limit(const DevicePair& device_pair, const Task& task, const std::string& kind,
                          double median_us) {
  const auto [entry, is_new] =
      limits_.try_emplace(limit_key(device_pair, task, kind), results_.limits.size());
  if (is_new) {
    results_.limits.push_back(
        {kind, is_workload_limit(kind) ? std::optional(task.workload) : std::nullopt, task.format,
         task.size.width, task.size.height, device_pair.pair, device_pair.gl,
         is_gl_limit(kind) ? std::nullopt : std::optional(device_pair.cl.front()),
         device_pair.context,
         bytes_moved(kind, make_job(task.workload, task.format, task.size, 0))});
  }
  LimitRecord& limit = results_.limits[entry->second];
  limit.repetition_medians_us.push_back(median_us);
  limit.median_us = median(limit.repetition_medians_us);
  if (limit.bytes > 0) limit.gb_per_s = static_cast<double>(limit.bytes) / limit.median_us / 1000;
}

void Collector::apply_limits(std::size_t index) {
  const PlannedCase& planned = plan_.cases[index];
  const DevicePair& device_pair = plan_.device_pairs[planned.device_pair];
  CaseRecord& record = results_.cases[index];
  const auto time_of = [&](const std::string& kind) -> std::optional<double> {
    const auto found = limits_.find(limit_key(device_pair, planned.task, kind));
    if (found == limits_.end()) return std::nullopt;
    return results_.limits[found->second].median_us;
  };
  if (record.depth) record.render_us = time_of("render");
  if (device_pair.split()) return;

  // Frames in flight overlap, so the slowest step bounds them, and fixed costs may hide behind it.
  const bool overlapped = planned.task.depth > 1;
  const bool shares_memory = record.uses_opencl && device_pair.drivers.cl.front().unified_memory;
  double total_us = record.render_us.value_or(0);
  for (const BoundTerm& term : strategy_named(record.strategy).limit) {
    double term_us = 0;
    for (const Limit limit : term.limits) {
 std::string kind(info_of(limit).name);
      if (record.depth && (kind == "gl_dispatch" || (overlapped && kind == "acquire_release")))
        continue;
      if (overlapped && kind == "floor") kind = "kernel_buffer";
      if (overlapped && !shares_memory && kind == "pinned_download") kind = "pinned_both_ways";
      // A device that works in host memory needs no upload, and no DMA engine serves GL there.
      if (shares_memory && (kind == "pinned_upload" || kind == "pinned_both_ways")) continue;
      if (shares_memory && kind == "pinned_download") kind = "pbo_readback";
      const std::optional<double> time_us = time_of(kind);
      if (!time_us) return;
      term_us = std::max(term_us, *time_us);
    }
    total_us = overlapped ? std::max(total_us, term_us) : total_us + term_us;
  }
  record.limit_us = total_us;
  std::erase(record.flags, "suspect");
  if (*record.median_us < kSuspectShare * total_us) record.flags.emplace_back("suspect");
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
    if (results_.cases[index].status == Status::kOk) apply_limits(index);
  }
  results_.fits = fit_costs(results_);
  return results_;
}

}  // namespace glclbench
