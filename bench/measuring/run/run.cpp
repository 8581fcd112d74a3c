// `glclbench run`. This process loads no driver; its workers do.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "bench/measuring/run/kernel_trial.hpp"
#include "bench/measuring/run/outputs.hpp"
#include "bench/measuring/run/resume.hpp"
#include "bench/measuring/run/steps.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/results/file/result_file.hpp"
#include "platform/desktop.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

// From the first case that was measured; a kernel's output from the first that ran it. False if it
// could not be saved.
bool save_from_case(Ask ask, const std::string& path, const RunOptions& options, const Plan& plan,
                    const Collector& collector, const UserFiles& files) {
  std::string problem = "no case was measured";
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    if (collector.record(index).status != Status::kOk) continue;
    const PlannedCase& planned = plan.cases[index];
    if (ask != Ask::kSaveDiff && !planned.task.kernel) continue;
    WorkerProcess worker(plan.device_pairs[planned.device_pair].drivers, options.timeout_s,
                         files.images());
    const Reply reply = worker.ask({ask, {}, files.completed(planned.task), {}, path});
    if (reply.status == Status::kOk && !reply.reason.empty()) complain(reply.reason);
    if (reply.status == Status::kOk) return true;
    problem = reply.reason;
    break;
  }
  complain(fmt::format("{} was not written: {}", path, problem));
  return false;
}

// A device that cannot be found may be one whose driver failed while being listed.
std::vector<DevicePair> pairs_or_warnings(const RunOptions& options, Inventory& inventory) {
  try {
    return find_pairs(options, inventory);
  } catch (const BadInput&) {
    for (const std::string& warning : inventory.warnings) complain(warning);
    throw;
  }
}

// Whether a case of that strategy is ok, or with none named, any case.
bool measured(const Results& results, const std::string& strategy = "") {
  return std::ranges::any_of(results.cases, [&](const CaseRecord& record) {
    return record.status == Status::kOk && (strategy.empty() || record.strategy == strategy);
  });
}

bool requirements_met(const RunOptions& options, const Results& results) {
  bool met = measured(results);
  if (!met) complain("nothing could be measured");
  for (const std::string& required : options.require) {
    const bool software =
        results.context.emulated || std::ranges::any_of(results.devices, &DeviceRecord::software);
    if (required == "hardware" ? !software : measured(results, required)) continue;
    complain(fmt::format("--require {} is not met: {}", required,
                         required == "hardware" ? "a device of this run is software"
                                                : "no case of it was measured"));
    met = false;
  }
  return met;
}

int measure_plan(const RunOptions& options, Plan plan, const Inventory& inventory,
                 const UserFiles& files, std::chrono::steady_clock::time_point start) {
  Outputs outputs(options, plan.cases.size());
  Results described = describe_run(options, plan, inventory);
  described.context.inputs = files.records;
  Collector collector(plan, described);
  double earlier_s = 0;
  if (!options.resume.empty()) {
    const Results earlier = read_unfinished(options.resume);
    check_same_run(options.resume, earlier, described, plan);
    collector.resume(earlier);
    earlier_s = earlier.context.duration_s;
  }
  for (const std::string& warning : inventory.warnings) collector.warn(warning);
  for (const std::string& warning : files.warnings(plan)) collector.warn(warning);
  try_kernel(options, files, plan, collector);
  const auto results_now = [&] {
    collector.context().duration_s =
        earlier_s + std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return collector.results();
  };
  try {
    sweep(options, plan, files, collector, [&](bool first_repetition) {
      return outputs.due(first_repetition) ? outputs.checkpoint(results_now())
                                           : std::vector<std::string>();
    });
  } catch (const BadInput&) {
    if (measured(results_now())) {
      for (const std::string& message : outputs.finish(results_now()).messages) complain(message);
    }
    throw;
  }
  const bool stopped = interrupted();
  collector.context().complete = !stopped;
  const Results results = results_now();
  Outputs::Written written = outputs.finish(results);
  for (const std::string& message : written.messages) complain(message);

  const Ask for_output = saves_picture(options) ? Ask::kSavePicture : Ask::kSaveOutput;
  for (const auto& [ask, path] :
       {std::pair(Ask::kSaveDiff, options.save_diff), std::pair(for_output, options.save_output)}) {
    if (path.empty() || stopped) continue;
    if (save_from_case(ask, path, options, plan, collector, files)) {
      written.files.push_back(path);
    } else if (measured(results)) {
      written.complete = false;
    }
  }
  try {
    outputs.print_summary(results, written.files);
  } catch (const WriteError& error) {
    complain(error.what());
    written.complete = false;
  }

  if (stopped && measured(results) && written.complete && !is_stream(outputs.result_path())) {
    complain("to go on: glclbench run " + shell_option("resume", outputs.result_path()));
  }
  if (interrupted()) return kExitInterrupted;
  const bool met = requirements_met(options, results);
  const bool failed = std::ranges::any_of(results.cases, is_failure, &CaseRecord::status);
  if (failed || !written.complete) return kExitFailed;
  return met ? kExitOk : kExitNotMeasured;
}

}  // namespace

int run_benchmark(const RunOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const UserFiles files(options);
  // The plan for a single pair shows at once whether the options alone ask for too much.
  make_plan(options, files.base, {{.software = true, .runs_baseline = true}});
  for (const std::string& note : options.notes) complain(note);

  hold_interrupts();
  keep_awake();
  Inventory inventory(options.timeout_s);
  if (interrupted()) return kExitInterrupted;
  if (inventory.gl.empty()) {
    for (const std::string& warning : inventory.warnings) complain(warning);
    complain(why_no_gl());
    return kExitNotMeasured;
  }
  const Plan plan = make_plan(options, files.base, pairs_or_warnings(options, inventory));
  if (interrupted()) return kExitInterrupted;
  if (plan.cases.empty()) {
    throw BadInput(fmt::format(
        "--benchmark_filter: no case matches '{}'; --benchmark_list_tests shows their names",
        options.benchmark.filter));
  }
  for (const std::string& note : idle_options(options, plan)) complain(note);
  if (!options.benchmark.list_tests) return measure_plan(options, plan, inventory, files, start);
  std::string names;
  for (const PlannedCase& planned : plan.cases) names += planned.record.name + '\n';
  write_output("-", names);
  return kExitOk;
}

}  // namespace glclbench
