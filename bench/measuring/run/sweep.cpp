#include "bench/measuring/run/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "bench/base/interrupts.hpp"
#include "bench/measuring/supervisor/inventory.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/presenting/terminal/progress.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

// Cases with the same frames and answers, on one pair of devices.
using Group = std::vector<std::size_t>;

std::vector<Group> groups_of(const Plan& plan, std::size_t device_pair) {
  std::vector<Group> groups;
  const Task* last = nullptr;
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    if (plan.cases[index].device_pair != device_pair) continue;
    const Task& task = plan.cases[index].task;
    if (last == nullptr || last->size != task.size || last->format != task.format ||
        last->workload != task.workload) {
      groups.emplace_back();
    }
    groups.back().push_back(index);
    last = &task;
  }
  return groups;
}

// A rough cost, for the time left: a fixed part and the frame's megabytes.
double effort(const PlannedCase& planned) {
  return (10 + static_cast<double>(planned.record.frame_bytes) / 1e6) *
         (planned.task.throughput ? 2 : 1);
}

class Sweep {
 public:
  Sweep(const RunOptions& options, const Plan& plan, const std::vector<const Image*>& images,
        Collector& collector, const std::function<void()>& finished)
      : options_(options),
        plan_(plan),
        images_(images),
        collector_(collector),
        finished_(finished) {}

  void run() {
    for (std::size_t index = 0; index < plan_.cases.size(); ++index) {
      const DevicePair& device_pair = plan_.device_pairs[plan_.cases[index].device_pair];
      if (device_pair.refusal) {
        collector_.add_case(index, {Status::kUnsupported, *device_pair.refusal});
      } else if (device_pair.cl.empty() && collector_.record(index).uses_opencl) {
        collector_.add_case(index, {Status::kUnsupported, kInstallCl});
      } else {
        effort_left_ += plan_.repetitions * effort(plan_.cases[index]);
      }
    }
    for (pass_ = 0; pass_ < plan_.repetitions; ++pass_) {
      measured_.clear();
      for (std::size_t device_pair = 0; device_pair < plan_.device_pairs.size() && !interrupted();
           ++device_pair)
        visit(device_pair);
    }
  }

 private:
  void visit(std::size_t index) {
    const DevicePair& device_pair = plan_.device_pairs[index];
    WorkerProcess worker(device_pair.drivers, options_.timeout_s, images_);
    for (Group group : groups_of(plan_, index)) {
      // No strategy always runs first, or always after the same one.
      if (pass_ % 2 == 1) std::reverse(group.begin(), group.end());
      std::rotate(group.begin(), group.begin() + pass_ * std::ssize(group) / plan_.repetitions,
                  group.end());
      for (const std::size_t planned : group) {
        if (collector_.open(planned) && !interrupted()) run_case(worker, planned);
      }
      if (device_pair.split()) continue;
      const Task task = limits_task(group);
      for (const std::string& kind : limits_for(group)) {
        if (!interrupted()) run_limit(worker, device_pair, task, kind);
      }
    }
    worker.finish();
    note_warnings(worker, "after its last case");
    ContextRecord& context = collector_.context();
    context.peak_memory_mb = std::max(context.peak_memory_mb, worker.peak_memory_mb());
  }

  void run_case(WorkerProcess& worker, std::size_t index) {
    const PlannedCase& planned = plan_.cases[index];
    progress_.update(effort_done_ / (effort_done_ + effort_left_), planned.record.name);
    Task task = planned.task;
    task.weights = collector_.found_weights(index);
    const Reply reply = worker.ask({Ask::kMeasure, {}, task, plan_.sampling});
    collector_.add_case(index, reply);
    note_warnings(worker, "after " + planned.record.name);
    const bool ok = reply.status == Status::kOk;
    effort_done_ += ok ? effort(planned) : 0;
    effort_left_ -= effort(planned) * (ok ? 1 : plan_.repetitions - pass_);
    if (is_failure(reply.status)) {
      progress_.message(
          fmt::format("{}: {}: {}", planned.record.name, name_of(reply.status), reply.reason));
      // The file's command names the images by their base names only.
      if (!options_.input.empty()) {
        progress_.message("to repeat it: " + repeat_command(options_,
                                                            plan_.device_pairs[planned.device_pair],
                                                            planned, ImagePaths::kAsTyped));
      }
    }
    finished_();
  }

  // Its strategy is a sharing route that worked, if any did: the limits share what that one does.
  [[nodiscard]] Task limits_task(const Group& group) const {
    for (const char* strategy : {"shared-image", "shared-copy", "shared-buffer"}) {
      for (const std::size_t index : group) {
        const Task& task = plan_.cases[index].task;
        if (task.strategy == strategy && collector_.record(index).status == Status::kOk)
          return task;
      }
    }
    return plan_.cases[group.front()].task;
  }

  // Only limits of routes that worked: a driver that hangs on sharing is not asked to share again.
  [[nodiscard]] std::set<std::string> limits_for(const Group& group) const {
    std::set<std::string> kinds;
    for (const std::size_t index : group) {
      if (collector_.record(index).status != Status::kOk) continue;
      const Route route = strategy_named(plan_.cases[index].task.strategy).route;
      kinds.insert({"render", "gl_dispatch"});
      if (route == Route::kGlOnly) {
        kinds.insert("kernel_gl");
        continue;
      }
      kinds.insert({"device_copy", "switch", "floor", "kernel_buffer"});
      if (route == Route::kSharing) kinds.insert("acquire_release");
      if (route != Route::kHost) {
        kinds.insert("kernel_image");
        continue;
      }
      kinds.insert({"pinned_upload", "pinned_download", "pinned_both_ways", "pageable_upload",
                    "pageable_download", "pbo_readback", "direct_readback"});
    }
    return kinds;
  }

  void run_limit(WorkerProcess& worker, const DevicePair& device_pair, Task task,
                 const std::string& kind) {
    const std::string name =
        fmt::format("{}/{}{}/{}x{}", kind, is_workload_limit(kind) ? task.workload + "/" : "",
                    task.format, task.size.width, task.size.height);
    const std::string key = fmt::format("{} {} {} {}", name, device_pair.gl, device_pair.context,
                                        is_gl_limit(kind) ? -1 : device_pair.pair);
    if (failed_.contains(key) || !measured_.insert(key).second) return;
    task.throughput = false;
    task.depth = 1;
    Sampling sampling = plan_.sampling;
    sampling = {std::min(sampling.least, 7), std::min(sampling.least_if_fast, 30), 0,
                sampling.cap_s / 4, sampling.exact};
    const Reply reply = worker.ask({Ask::kLimit, {}, task, sampling, kind});
    for (const auto& [measured, median_us] : reply.limits_us)
      collector_.add_limit(device_pair, task, measured, median_us);
    if (reply.status != Status::kOk) failed_.insert(key);
    if (is_failure(reply.status))
      collector_.warn(fmt::format("the limit {} was not measured: {}", name, reply.reason));
    note_warnings(worker, "after the limit " + name);
  }

  void note_warnings(WorkerProcess& worker, const std::string& when) {
    for (const std::string& warning : worker.take_warnings()) {
      collector_.warn(fmt::format("a worker failed {}, and the results stand: {}", when, warning));
    }
  }

  const RunOptions& options_;
  const Plan& plan_;
  const std::vector<const Image*>& images_;
  Collector& collector_;
  const std::function<void()>& finished_;
  Progress progress_;
  int pass_ = 0;
  double effort_done_ = 0, effort_left_ = 0;
  std::set<std::string> measured_, failed_;
};

}  // namespace

void sweep(const RunOptions& options, const Plan& plan, const std::vector<const Image*>& images,
           Collector& collector, const std::function<void()>& finished) {
  Sweep(options, plan, images, collector, finished).run();
}

}  // namespace glclbench
