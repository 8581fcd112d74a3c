#include "bench/measuring/run/limit_choice.hpp"

#include <algorithm>
#include <map>

#include "bench/results/axes.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

// Those that its bound needs, and those that a reader wants beside a route of its kind.
std::vector<Limit> limits_of(const StrategyInfo& strategy) {
  using enum Limit;
  // A machine without OpenCL still learns how fast its pixels can leave GL.
  if (strategy.route == Route::kGlOnly)
    return {kRender, kGlDispatch, kKernelGl, kPboReadback, kDirectReadback};
  std::vector<Limit> limits = {kRender, kGlDispatch, kDeviceCopy, kSwitch, kFloor, kKernelBuffer};
  if (strategy.route == Route::kSharing) limits.push_back(kAcquireRelease);
  if (strategy.route != Route::kHost && !strategy.packs) limits.push_back(kKernelImage);
  if (strategy.route == Route::kHost) {
    limits.insert(limits.end(), {kPinnedUpload, kPinnedDownload, kPinnedBothWays, kPageableUpload,
                                 kPageableDownload, kPboReadback, kDirectReadback});
  }
  for (const BoundTerm& term : strategy.limit) {
    limits.insert(limits.end(), term.limits.begin(), term.limits.end());
  }
  return limits;
}

// Of the routes that share, one that gives the kernel the texture itself says most.
int preference(const Task& task) {
  const StrategyInfo& strategy = strategy_named(task.strategy);
  return strategy.needs(Limit::kKernelImage) ? 2 : strategy.packs ? 0 : 1;
}

std::uint64_t bytes_moved(const LimitInfo& info, const Case& of) {
  const Job job = make_job(of.workload, of.format, of.size(), 0);
  if (info.moves == LimitInfo::kNothing) return 0;
  if (info.moves == LimitInfo::kKernelBytes) return job.kernel_bytes();
  return (info.moves == LimitInfo::kTwoFrames ? 2 : 1) * job.frame_bytes();
}

}  // namespace

// Only limits of routes that worked: a driver that hangs on sharing is not asked to share again.
std::vector<LimitTask> limits_for(std::span<const Task> worked) {
  std::map<Limit, Task> askers;
  for (const Task& task : worked) {
    for (const Limit limit : limits_of(strategy_named(task.strategy))) {
      Task& asker = askers.try_emplace(limit, task).first->second;
      if (preference(task) > preference(asker)) asker = task;
    }
  }
  std::vector<LimitTask> tasks;
  for (const auto& [limit, task] : askers) {
    // A limit is one step of one frame on its way to OpenCL.
    Case& of = tasks.emplace_back(LimitTask{limit, task}).task;
    for (const Axis& axis : all_axes()) {
      if (axis.role == Axis::kPace || (axis.keeps_answers && !axis.shapes_gl_object))
        of = without(of, {axis.member});
    }
  }
  return tasks;
}

LimitRecord limit_record(Limit limit, const DevicePair& device_pair, const Case& of) {
  const LimitInfo& info = info_of(limit);
  LimitRecord record{.kind = std::string(info.name),
                     .format = of.format,
                     .width = of.width,
                     .height = of.height,
                     .pair = device_pair.pair,
                     .gl_device = device_pair.gl,
                     .gl_context = device_pair.context,
                     .gl_api = device_pair.api,
                     .bytes = bytes_moved(info, of)};
  for (const Axis& axis : all_axes()) {
    if (info.by_texture && axis.shapes_gl_object)
      record.axes[std::string(axis.field)] = axis_text(axis, of);
  }
  if (info.uses_workload()) record.workload = of.workload;
  if (info.uses_opencl() && !device_pair.cl.empty()) record.cl_device = device_pair.cl.front();
  return record;
}

Sampling limit_sampling(const Sampling& of_cases) {
  return {std::min(of_cases.least, 7), std::min(of_cases.least_if_fast, 30), 0, of_cases.cap_s / 4,
          of_cases.exact};
}

}  // namespace glclbench
