#include "bench/measuring/run/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "bench/measuring/run/limit_choice.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/presenting/terminal/progress.hpp"
#include "bench/results/axes.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

// Cases with the same frames and answers, on one pair of devices.
using Group = std::vector<std::size_t>;

std::vector<Group> groups_of(const Plan& plan, std::size_t device_pair) {
  std::vector<Group> groups;
  std::optional<Case> last;
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    if (plan.cases[index].device_pair != device_pair) continue;
    const Case frames = without(job_of(plan.cases[index].task), axes_in_role(Axis::kPace));
    if (std::exchange(last, frames) != frames) groups.emplace_back();
    groups.back().push_back(index);
  }
  return groups;
}

// A rough cost, for the time left: a fixed part and the frame's megabytes.
double effort(const PlannedCase& planned) {
  return (10 + static_cast<double>(planned.record.frame_bytes) / 1e6) *
         (planned.task.throughput() ? 2 : 1);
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
        collector_.add_case(index, {Status::kUnsupported, device_pair.why_no_cl});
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
      std::vector<Task> worked;
      for (const std::size_t planned : group) {
        if (collector_.record(planned).status == Status::kOk)
          worked.push_back(plan_.cases[planned].task);
      }
      for (const LimitTask& limit : limits_for(worked)) {
        if (!interrupted()) run_limit(worker, device_pair, limit);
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
    const Reply reply =
        worker.ask({.task = task, .sampling = plan_.sampling, .name = planned.record.name});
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

  void run_limit(WorkerProcess& worker, const DevicePair& device_pair, const LimitTask& wanted) {
    const LimitRecord which = limit_record(wanted.limit, device_pair, wanted.task);
    const std::string name = limit_name(which);
    const std::string key = limit_key(which);
    if (failed_.contains(key) || !measured_.insert(key).second) return;
    const Reply reply = worker.ask(
        {Ask::kLimit, {}, wanted.task, limit_sampling(plan_.sampling), "", wanted.limit, name});
    for (const auto& [limit, median_us] : reply.limits_us)
      collector_.add_limit(limit_record(limit, device_pair, wanted.task), median_us);
    if (reply.status != Status::kOk) failed_.insert(key);
    if (is_failure(reply.status))
      collector_.warn(fmt::format("the limit {} was not measured: {}", name, reply.reason));
    note_warnings(worker, "after the limit " + name);
  }

  void note_warnings(WorkerProcess& worker, const std::string& when) {
    for (const Reply& failure : worker.take_late_failures()) {
      collector_.warn(
          fmt::format("a worker failed {}, and the results stand: {}", when, failure.reason));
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
