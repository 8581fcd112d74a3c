// Runs a plan: each repetition is a pass over the cases, in a fresh worker for each pair of
// devices. What a disturbance spoilt is then measured again.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <set>

#include "bench/measuring/run/hung_contexts.hpp"
#include "bench/measuring/run/kernel_trial.hpp"
#include "bench/measuring/run/limit_choice.hpp"
#include "bench/measuring/run/steps.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/presenting/terminal/progress.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/repeat_command.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

using Clock = std::chrono::steady_clock;

// Measuring again may take a quarter as long as the passes did, or this long.
constexpr std::chrono::seconds kLeastRetakeTime(10);
constexpr int kRetakeRounds = 2;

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
         (planned.task.depth ? 2 : 1);
}

class Sweep {
 public:
  Sweep(const RunOptions& options, const Plan& plan, const UserFiles& files, Collector& collector,
        const CaseFinished& finished)
      : options_(options), plan_(plan), files_(files), collector_(collector), finished_(finished) {}

  void run() {
    for (std::size_t index = 0; index < plan_.cases.size(); ++index) {
      const DevicePair& device_pair = plan_.device_pairs[plan_.cases[index].device_pair];
      if (device_pair.refusal) {
        collector_.add_case(index, {Status::kUnsupported, *device_pair.refusal});
      } else if (device_pair.cl.empty() && collector_.record(index).uses_opencl) {
        collector_.add_case(index, {Status::kUnsupported, device_pair.why_no_cl});
      } else if (collector_.open(index)) {
        effort_left_ +=
            (plan_.repetitions - collector_.resumed(index)) * effort(plan_.cases[index]);
      }
    }
    const Clock::time_point start = Clock::now();
    for (pass_ = 0; pass_ < plan_.repetitions; ++pass_) {
      measured_.clear();
      for (std::size_t device_pair = 0; device_pair < plan_.device_pairs.size() && !interrupted();
           ++device_pair)
        visit(device_pair, [&](WorkerProcess& worker) { run_pass(worker, device_pair); });
    }
    if (!monitoring()) return;
    deadline_ =
        Clock::now() + std::max<Clock::duration>(kLeastRetakeTime, (Clock::now() - start) / 4);
    for (int round = 0; round < kRetakeRounds; ++round) {
      measured_.clear();
      for (std::size_t device_pair = 0; device_pair < plan_.device_pairs.size(); ++device_pair)
        retake(device_pair);
    }
  }

 private:
  void visit(std::size_t index, const std::function<void(WorkerProcess&)>& work) {
    const DevicePair& device_pair = plan_.device_pairs[index];
    if (monitoring() && !monitors_.contains(index))
      monitors_.emplace(index, monitor_for(device_pair));
    if (monitoring()) monitors_.at(index).survey();
    WorkerProcess worker(device_pair.drivers, options_.timeout_s, files_.images());
    work(worker);
    worker.finish();
    note_warnings(worker, "after its last case");
    ContextRecord& context = collector_.context();
    context.peak_memory_mb = std::max(context.peak_memory_mb, worker.peak_memory_mb());
  }

  void run_pass(WorkerProcess& worker, std::size_t device_pair) {
    for (Group group : groups_of(plan_, device_pair)) {
      reorder(group);
      for (const std::size_t planned : group) {
        if (pass_ < collector_.resumed(planned)) continue;
        if (collector_.open(planned) && !interrupted()) run_case(worker, planned, group);
      }
      if (detailed()) run_limits(worker, device_pair, group);
    }
  }

  void retake(std::size_t device_pair) {
    const Collector::Retakes spoilt = collector_.retakes(device_pair);
    if (stopping() || (spoilt.cases.empty() && spoilt.limits_of.empty())) return;
    visit(device_pair, [&](WorkerProcess& worker) {
      for (const std::size_t planned : spoilt.cases) {
        if (collector_.open(planned) && !stopping()) run_case(worker, planned, {});
      }
      for (const std::size_t planned : spoilt.limits_of) run_limits(worker, device_pair, {planned});
    });
  }

  [[nodiscard]] bool retaking() const { return pass_ == plan_.repetitions; }
  [[nodiscard]] bool stopping() const { return interrupted() || Clock::now() > deadline_; }

  Conditions observe(std::size_t device_pair, WorkerProcess& worker) {
    return monitoring() ? monitors_.at(device_pair).observe(worker.process_id()) : Conditions();
  }

  // Limits and stages explain a case's time, and take longer than timing it. Of many passes, every
  // other one has them.
  [[nodiscard]] bool detailed() const {
    return plan_.repetitions <= 2 || pass_ % 2 == 0 || retaking();
  }
  [[nodiscard]] int detailed_before() const { return plan_.repetitions <= 2 ? pass_ : pass_ / 2; }

  // No strategy always runs first, or always after the same one.
  void reorder(Group& group) {
    if (options_.benchmark.random_order) return std::shuffle(group.begin(), group.end(), random_);
    if (pass_ % 2 == 1) std::ranges::reverse(group);
    std::rotate(group.begin(), group.begin() + pass_ * std::ssize(group) / plan_.repetitions,
                group.end());
  }

  [[nodiscard]] Task task_for(std::size_t index) const {
    Task task = plan_.cases[index].task;
    task.weights = collector_.found_weights(index);
    return files_.completed(task);
  }

  void run_case(WorkerProcess& worker, std::size_t index, const Group& group) {
    const PlannedCase& planned = plan_.cases[index];
    progress_.update(effort_done_ / (effort_done_ + effort_left_),
                     (retaking() ? "again: " : "") + planned.record.name);
    const Route route = strategy_named(planned.task.strategy).route;
    HungContexts& hung = hung_[planned.device_pair];
    if (const std::optional<Reply> known = hung.reply_for(route)) return settle(index, *known);

    Sampling sampling = plan_.sampling;
    sampling.stages = detailed();
    double& yardstick = yardsticks_[planned.device_pair];
    if (monitoring()) sampling.yardstick = yardstick;
    std::string& solved = solved_[frames_of(planned.task)];
    const Reply reply = worker.ask({.task = task_for(index),
                                    .sampling = sampling,
                                    .name = planned.record.name,
                                    .solved = solved});
    if (reply.solved.size() > solved.size()) solved = reply.solved;
    if (yardstick == 0) yardstick = reply.repetition.yardstick.groups;
    if (reply.cause == Cause::kBadKernel) refuse_kernel(files_, reply.reason);
    hung.note(reply, route);
    settle(index, reply,
           reply.status == Status::kOk ? observe(planned.device_pair, worker) : Conditions());
    if (reply.cause == Cause::kImpossible) share_with_job(reply, index, group);
    note_warnings(worker, "after " + planned.record.name);
    if (is_failure(collector_.record(index).status)) report_failure(collector_.record(index));
    for (const std::string& message : finished_(pass_ == 0)) progress_.message(message);
  }

  void settle(std::size_t index, const Reply& reply, Conditions seen = {}) {
    const bool ok = reply.status == Status::kOk;
    if (collector_.open(index) && !retaking())
      effort_left_ -= effort(plan_.cases[index]) * (ok ? 1 : plan_.repetitions - pass_);
    effort_done_ += ok ? effort(plan_.cases[index]) : 0;
    collector_.add_case(index, reply, std::move(seen));
  }

  // What no route can do has one reason, whatever else a strategy has against it.
  void share_with_job(const Reply& reply, std::size_t index, const Group& group) {
    for (const std::size_t other : group) {
      const CaseRecord& record = collector_.record(other);
      if (record.status == Status::kOk || is_failure(record.status)) continue;
      if (job_of(record) == job_of(collector_.record(index))) settle(other, reply);
    }
  }

  void report_failure(const CaseRecord& record) {
    progress_.message(
        fmt::format("{}: {}: {}", record.name, name_of(record.status), record.reason.value_or("")));
    // The file's command names the user's files by their base names only.
    if (!record.input && !record.kernel) return;
    progress_.message("to repeat it: " + repeat_command({collector_.context()}, record,
                                                        {{"input", options_.input},
                                                         {"reference", options_.reference},
                                                         {"kernel", options_.kernel}}));
  }

  void run_limits(WorkerProcess& worker, std::size_t index, const Group& group) {
    const DevicePair& device_pair = plan_.device_pairs[index];
    if (device_pair.split()) return;
    std::vector<Task> worked;
    for (const std::size_t planned : group) {
      if (collector_.record(planned).status == Status::kOk) worked.push_back(task_for(planned));
    }
    std::erase_if(worked, [&](const Task& task) {
      return hung_[index].reply_for(strategy_named(task.strategy).route).has_value();
    });
    for (const LimitTask& limit : limits_for(worked)) {
      if (!stopping()) run_limit(worker, device_pair, limit);
    }
    collector_.add_limit_conditions(index, observe(index, worker));
  }

  void run_limit(WorkerProcess& worker, const DevicePair& device_pair, const LimitTask& wanted) {
    const LimitRecord which = limit_record(wanted.limit, device_pair, wanted.task);
    const std::string name = limit_name(which);
    const std::string key = limit_key(which);
    if (!retaking() && detailed_before() < collector_.resumed(which)) return;
    if (failed_.contains(key) || !measured_.insert(key).second) return;
    const Reply reply = worker.ask(
        {Ask::kLimit, {}, wanted.task, limit_sampling(plan_.sampling), "", wanted.limit, name});
    for (const auto& [limit, time] : reply.limits)
      collector_.add_limit(limit_record(limit, device_pair, wanted.task), time);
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
  const UserFiles& files_;
  Collector& collector_;
  const CaseFinished& finished_;
  Progress progress_;
  Clock::time_point deadline_ = Clock::time_point::max();
  int pass_ = 0;
  double effort_done_ = 0, effort_left_ = 0;
  std::map<Case, std::string> solved_;  // spares each new worker the CPU reference
  std::set<std::string> measured_, failed_;
  std::map<std::size_t, HungContexts> hung_;  // by pair of devices, like the next two
  std::map<std::size_t, Monitor> monitors_;
  std::map<std::size_t, double> yardsticks_;  // their `groups`
  std::mt19937 random_{options_.seed};
};

}  // namespace

void sweep(const RunOptions& options, const Plan& plan, const UserFiles& files,
           Collector& collector, const CaseFinished& finished) {
  Sweep(options, plan, files, collector, finished).run();
}

}  // namespace glclbench
