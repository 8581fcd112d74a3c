#include "bench/measuring/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/filter.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

using Names = std::vector<std::string>;
constexpr Size k1080p{1920, 1080};

struct Scenario {
  std::string format, workload;
  Size size;
  bool operator==(const Scenario&) const = default;
};

template <typename Items>
Names names_of(const Items& items) {
  Names names;
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

template <typename List>
List given_or(const List& given, const List& preset) {
  return given.empty() ? preset : given;
}

std::vector<Scenario> scenarios_of(const RunOptions& options,
                                   const std::optional<InputSummary>& input, bool software) {
  std::vector<Size> preset_sizes =
      parse_sizes(options.preset == "quick" ? "256,1024" : kDefaultSizes);
  std::erase_if(preset_sizes,
                [&](Size size) { return software && size.pixels() > k1080p.pixels(); });
  std::sort(preset_sizes.begin(), preset_sizes.end(),
            [](Size a, Size b) { return a.pixels() < b.pixels(); });
  const std::vector<Size> sizes = input ? std::vector{input->size} : options.sizes;

  std::vector<Scenario> scenarios;
  const auto add = [&](const Names& formats, const Names& workloads,
                       const std::vector<Size>& fallback) {
    const std::ptrdiff_t before = std::ssize(scenarios);
    for (const std::string& format : given_or(options.formats, formats)) {
      for (const std::string& workload : given_or(options.workloads, workloads)) {
        for (const Size size : given_or(sizes, fallback)) {
          const Scenario scenario{format, workload, size};
          const auto end = scenarios.begin() + before;
          if (std::find(scenarios.begin(), end, scenario) == end) scenarios.push_back(scenario);
        }
      }
    }
  };
  add({input ? input->format : "rgba8"}, {"abs-diff"}, preset_sizes);
  if (options.preset == "full") add(names_of(kFormats), names_of(all_workloads()), {k1080p});
  return scenarios;
}

// Latency is depth 0 here.
std::vector<int> depths_of(const RunOptions& options) {
  const Names preset = options.preset == "full" ? Names{"latency", "throughput"} : Names{"latency"};
  std::vector<int> depths;
  for (const std::string& mode : given_or(options.modes, preset)) {
    const std::vector<int> own = mode == "latency" ? std::vector{0} : options.depths;
    depths.insert(depths.end(), own.begin(), own.end());
  }
  return depths;
}

bool belongs(const StrategyInfo& strategy, const DevicePair& device_pair) {
  if (device_pair.split()) return strategy.route == Route::kHost;
  return strategy.route != Route::kGlOnly || device_pair.runs_baseline;
}

CaseRecord record_for(const DevicePair& device_pair, const Case& of) {
  const Job job = make_job(of.workload, of.format, of.size(), 0);
  CaseRecord record{of};
  record.frame_bytes = job.frame_bytes();
  record.kernel_bytes = job.kernel_bytes();
  record.pair = device_pair.pair;
  record.gl_device = device_pair.gl;
  record.gl_context = device_pair.context;
  record.uses_opencl = strategy_named(of.strategy).route != Route::kGlOnly;
  record.name = case_stem(record);
  if (device_pair.pair != 0) record.name += fmt::format("/pair:{}", device_pair.pair);
  if (record.uses_opencl) {
    if (device_pair.cl.size() == 1) record.cl_device = device_pair.cl.front();
    record.cross_device = device_pair.cross_device;
    for (const ClDevice& device : device_pair.drivers.cl) record.emulated |= device.emulated;
  }
  return record;
}

Sampling sampling_of(const RunOptions& options) {
  if (options.exact_samples) return {.least = *options.exact_samples, .cap_s = 0.02, .exact = true};
  Sampling sampling{.least_time_s = options.min_time_s.value_or(0)};
  if (options.preset == "quick") sampling.least_if_fast = sampling.least;
  if (options.preset != "default") sampling.cap_s /= 2;
  return sampling;
}

}  // namespace

Names strategies_of(const RunOptions& options) {
  return given_or(options.strategies, names_of(all_strategies()));
}

Plan make_plan(const RunOptions& options, const std::optional<InputSummary>& input,
               std::vector<DevicePair> device_pairs) {
  Plan plan{std::move(device_pairs)};
  plan.repetitions = options.repetitions.value_or(options.preset == "quick"  ? 1
                                                  : options.preset == "full" ? 3
                                                                             : 5);
  plan.sampling = sampling_of(options);
  const NameFilter filter(options.filter);
  const Names strategies = strategies_of(options);
  const auto on_host = [](const std::string& name) {
    return strategy_named(name).route == Route::kHost;
  };
  if (options.split && std::none_of(strategies.begin(), strategies.end(), on_host)) {
    Names hosts = names_of(all_strategies());
    std::erase_if(hosts, std::not_fn(on_host));
    throw BadInput(
        fmt::format("--split works for the host routes only: {}", fmt::join(hosts, ", ")));
  }
  std::vector<double> weights;
  for (const SplitShare& share : options.split.value_or(Split{}).shares)
    weights.push_back(share.weight);

  const auto add = [&](std::size_t index, const Task& task) {
    CaseRecord record = record_for(plan.device_pairs[index], task);
    if (!filter.passes(record.name)) return;
    if (plan.cases.size() == kMaxCases) {
      throw BadInput(
          fmt::format("the plan has more than {} cases; ask for fewer sizes, formats, workloads, "
                      "strategies or devices",
                      kMaxCases));
    }
    plan.cases.push_back({index, task, std::move(record)});
  };
  for (std::size_t index = 0; index < plan.device_pairs.size(); ++index) {
    const DevicePair& device_pair = plan.device_pairs[index];
    for (const Scenario& scenario : scenarios_of(options, input, device_pair.software)) {
      for (const int depth : depths_of(options)) {
        for (const std::string& strategy : strategies) {
          if (!belongs(strategy_named(strategy), device_pair)) continue;
          Task task{{strategy, scenario.workload, scenario.format, scenario.size.width,
                     scenario.size.height},
                    options.seed,
                    weights};
          if (depth > 0) task.mode = "throughput";
          if (depth > 0) task.depth = depth;
          if (workload_named(scenario.workload).region) task.threshold = options.threshold;
          if (device_pair.split()) task.split = to_text(*options.split);
          if (input) task.input = input->identity;
          add(index, task);
        }
      }
    }
  }
  return plan;
}

std::string repeat_command(const RunOptions& options, const DevicePair& device_pair,
                           const PlannedCase& planned, ImagePaths paths) {
  const Task& task = planned.task;
  std::string command =
      fmt::format("glclbench run --strategy {} --workload {} --format {} --mode {}", task.strategy,
                  task.workload, task.format, planned.record.mode);
  const auto add = [&](const char* option, const auto& value) {
    command += fmt::format(" --{} {}", option, shell_word(fmt::format("{}", value)));
  };
  // Two files of one name get made-up folders, or the command would compare a file with itself.
  const auto image = [&](const char* option, const std::filesystem::path& path,
                         const std::filesystem::path& other) {
    const std::filesystem::path folder =
        path != other && path.filename() == other.filename() ? option : ".";
    add(option, (paths == ImagePaths::kAsTyped ? path : folder / path.filename()).string());
  };
  if (options.input.empty()) {
    add("size", fmt::format("{}x{}", task.width, task.height));
  } else {
    image("input", options.input, options.reference);
    image("reference", options.reference, options.input);
  }
  if (task.depth) add("depth", *task.depth);
  if (task.threshold.value_or(0) != 0) add("threshold", *task.threshold);
  add("gl", device_pair.gl);
  if (planned.record.uses_opencl && !device_pair.cl.empty())
    add("cl", fmt::format("{}", fmt::join(device_pair.cl, ",")));
  add("context", device_pair.context);
  add("seed", task.seed);
  if (options.timeout_s != RunOptions().timeout_s) add("timeout", options.timeout_s);
  if (options.repetitions) add("benchmark_repetitions", *options.repetitions);
  if (options.min_time_s) add("benchmark_min_time", fmt::format("{:f}s", *options.min_time_s));
  if (options.exact_samples) add("benchmark_min_time", fmt::format("{}x", *options.exact_samples));
  if (device_pair.split()) {
    add("split", *planned.record.split);
    command += " --benchmark_filter=/split:";
  }
  return command;
}

}  // namespace glclbench
