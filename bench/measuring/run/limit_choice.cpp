#include "bench/measuring/run/limit_choice.hpp"

#include <algorithm>
#include <set>

#include "bench/results/axes.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

// Its strategy is a sharing route that worked, if any did: the limits share what that one does.
Task limits_task(std::span<const Task> worked) {
  for (const char* strategy : {"shared-image", "shared-copy", "shared-buffer"}) {
    for (const Task& task : worked) {
      if (task.strategy == strategy) return task;
    }
  }
  return worked.front();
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
  using enum Limit;
  std::set<Limit> limits;
  for (const Task& task : worked) {
    const Route route = strategy_named(task.strategy).route;
    limits.insert({kRender, kGlDispatch});
    if (route == Route::kGlOnly) {
      limits.insert(kKernelGl);
      continue;
    }
    limits.insert({kDeviceCopy, kSwitch, kFloor, kKernelBuffer});
    if (route == Route::kSharing) limits.insert(kAcquireRelease);
    if (route != Route::kHost) {
      limits.insert(kKernelImage);
      continue;
    }
    limits.insert({kPinnedUpload, kPinnedDownload, kPinnedBothWays, kPageableUpload,
                   kPageableDownload, kPboReadback, kDirectReadback});
  }
  std::vector<LimitTask> tasks;
  for (const Limit limit : limits) {
    Case& of = tasks.emplace_back(LimitTask{limit, limits_task(worked)}).task;
    of = without(of, axes_in_role(Axis::kPace));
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
                     .bytes = bytes_moved(info, of)};
  if (info.uses_workload()) record.workload = of.workload;
  if (info.uses_opencl() && !device_pair.cl.empty()) record.cl_device = device_pair.cl.front();
  return record;
}

Sampling limit_sampling(const Sampling& of_cases) {
  return {std::min(of_cases.least, 7), std::min(of_cases.least_if_fast, 30), 0, of_cases.cap_s / 4,
          of_cases.exact};
}

}  // namespace glclbench
