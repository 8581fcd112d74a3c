#include "bench/measuring/run/run.hpp"
#include "bench/measuring/devices/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/interrupts.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/images/images.hpp"
#include "bench/measuring/run/describe.hpp"
#include "bench/measuring/run/outputs.hpp"
#include "bench/measuring/run/pairs.hpp"
#include "bench/measuring/run/sweep.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "bench/presenting/terminal/summary.hpp"
#include "bench/results/records/result_file.hpp"

namespace glclbench {
namespace {

void complain(const std::string& message) {
  fmt::print(stderr, "glclbench: {}\n", printable(message));
}

InputSummary summary_of(const ImagePair& images) {
  return {images.input.size, std::string(images.input.format.name),
          images.records[0].sha256.substr(0, 16) + "-" + images.records[1].sha256.substr(0, 16)};
}

// From the first strategy that was measured. False if it could not be saved.
bool save_difference(const RunOptions& options, const Plan& plan, const Collector& collector,
                     const std::vector<const Image*>& images) {
  std::string problem = "no case was measured";
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    if (collector.record(index).status != Status::kOk) continue;
    const PlannedCase& planned = plan.cases[index];
    WorkerProcess worker(plan.device_pairs[planned.device_pair].drivers, options.timeout_s, images);
    const Reply reply = worker.ask({Ask::kSaveDiff, {}, planned.task, {}, options.save_diff});
    if (reply.status == Status::kOk) return true;
    problem = reply.reason;
    break;
  }
  complain(fmt::format("{} was not written: {}", options.save_diff, problem));
  return false;
}

// To standard output, unless the result file goes there. False if it could not be written.
bool print_summary(const RunOptions& options, const Results& results,
                   const std::vector<std::string>& files, bool to_stderr) {
  std::FILE* reader = to_stderr ? stderr : stdout;
  // The file's times are rounded, and the tables must be those that `show` makes of it.
  const Results stored = parse_results(to_json_text(results), "the results");
  std::string text = summary_text(stored, options.budget_us,
                                  style_for(to_stderr ? Stream::kError : Stream::kOutput));
  for (const std::string& file : files) text += fmt::format("\nSaved {}", printable(file));
  if (!files.empty()) text += '\n';
  if (std::fputs(text.c_str(), reader) != EOF && std::fflush(reader) == 0) return true;
  // A reader that has seen enough, such as `head`, is no failure.
  if (errno == EPIPE) return true;
  complain("cannot write the summary: " + std::generic_category().message(errno));
  return false;
}

void note_idle_options(const RunOptions& options, const Plan& plan) {
  const auto any_task = [&](const auto& test) {
    return std::any_of(plan.cases.begin(), plan.cases.end(),
                       [&](const PlannedCase& planned) { return test(planned.task); });
  };
  if (options.depths != RunOptions().depths &&
      !any_task([](const Task& task) { return task.throughput(); }))
    complain("--depth has no effect without --mode throughput");
  if (options.threshold != 0 &&
      !any_task([](const Task& task) { return task.threshold.has_value(); }))
    complain("--threshold has no effect without --workload changed-region");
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
  return std::any_of(results.cases.begin(), results.cases.end(), [&](const CaseRecord& record) {
    return record.status == Status::kOk && (strategy.empty() || record.strategy == strategy);
  });
}

bool requirements_met(const RunOptions& options, const Results& results) {
  bool met = measured(results);
  if (!met) complain("nothing could be measured");
  for (const std::string& required : options.require) {
    const bool software = results.context.emulated ||
                          std::any_of(results.devices.begin(), results.devices.end(),
                                      [](const DeviceRecord& device) { return device.software; });
    if (required == "hardware" ? !software : measured(results, required)) continue;
    complain(fmt::format("--require {} is not met: {}", required,
                         required == "hardware" ? "a device of this run is software"
                                                : "no case of it was measured"));
    met = false;
  }
  return met;
}

int measure_plan(const RunOptions& options, const Plan& plan, const Inventory& inventory,
                 const std::optional<ImagePair>& pair,
                 std::chrono::steady_clock::time_point start) {
  Outputs outputs(options, plan.cases.size());
  Collector collector(options, plan, describe_run(options, plan, inventory));
  for (const std::string& warning : inventory.warnings) collector.warn(warning);
  std::vector<const Image*> images;
  if (pair) {
    images = {&pair->input, &pair->reference};
    collector.context().inputs = pair->records;
  }
  const auto results_now = [&]() -> const Results& {
    collector.context().duration_s =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return collector.results();
  };
  sweep(options, plan, images, collector, [&] {
    if (outputs.due()) outputs.checkpoint(results_now());
  });
  const bool stopped = interrupted();
  collector.context().complete = !stopped;
  const Results& results = results_now();
  Outputs::Written written = outputs.finish(results);

  if (!options.save_diff.empty() && !stopped) {
    if (save_difference(options, plan, collector, images)) {
      written.files.push_back(options.save_diff);
    } else if (measured(results)) {
      written.complete = false;
    }
  }
  written.complete &= print_summary(options, results, written.files, outputs.writes("-"));

  if (stopped) return kExitInterrupted;
  const bool met = requirements_met(options, results);
  const bool failed =
      std::any_of(results.cases.begin(), results.cases.end(),
                  [](const CaseRecord& record) { return is_failure(record.status); });
  if (failed || !written.complete) return kExitFailed;
  return met ? kExitOk : kExitNotMeasured;
}

}  // namespace

int run_benchmark(const RunOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  // The plan for a single pair shows at once whether the options alone ask for too much.
  make_plan(options, std::nullopt, {{.software = true, .runs_baseline = true}});
  std::optional<ImagePair> images;
  std::optional<InputSummary> input;
  if (!options.input.empty()) {
    images = load_image_pair(options.input, options.reference);
    input = summary_of(*images);
  }

  hold_interrupts();
  Inventory inventory(options.timeout_s);
  if (interrupted()) return kExitInterrupted;
  if (inventory.gl.empty()) {
    for (const std::string& warning : inventory.warnings) complain(warning);
    complain(kInstallGl);
    return kExitNotMeasured;
  }
  const Plan plan = make_plan(options, input, pairs_or_warnings(options, inventory));
  if (interrupted()) return kExitInterrupted;
  if (plan.cases.empty()) {
    throw BadInput(fmt::format(
        "--benchmark_filter: no case matches '{}'; --benchmark_list_tests shows their names",
        options.filter));
  }
  note_idle_options(options, plan);
  if (!options.list_tests) return measure_plan(options, plan, inventory, images, start);
  std::string names;
  for (const PlannedCase& planned : plan.cases) names += planned.record.name + '\n';
  write_output("-", names);
  return kExitOk;
}

}  // namespace glclbench
