#include "bench/measuring/plan/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/measuring/options/presets.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/records/filter.hpp"
#include "strategies/list.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

// Combinations that the filter drops cost time too.
constexpr std::size_t kMaxCombinations = 200 * kMaxCases;
constexpr double kUsualFps = 60;

// From the axis that changes least often to the one that changes from case to case. A worker keeps
// programs for a format and workload, and frames for a size, so those come first.
AxisMembers sweep_order() {
  AxisMembers order = {&Case::format, &Case::workload, &Case::width};
  for (const Axis::Role role : {Axis::kFrames, Axis::kPace, Axis::kRoute}) {
    for (const AxisMember& member : axes_in_role(role)) add_once(order, member);
  }
  return order;
}

bool belongs(const StrategyInfo& strategy, const DevicePair& device_pair) {
  if (device_pair.split()) return strategy.route == Route::kHost;
  return strategy.route != Route::kGlOnly || device_pair.runs_baseline;
}

// Takes away the values of the axes that do not apply.
Case applicable(Case of) {
  static const AxisMembers pace = axes_in_role(Axis::kPace);
  if (!of.throughput() && !of.paced()) of = without(of, pace);
  of.fps = of.paced() ? std::optional(of.fps.value_or(kUsualFps)) : std::nullopt;
  if (!of.throughput() || of.batch == 1) of.batch.reset();
  if (!workload_named(of.workload).region) of.threshold.reset();
  if (of.workload != kUserWorkload) of.kernel.reset();
  return of;
}

CaseRecord record_for(const DevicePair& device_pair, const Case& of) {
  const Job job = make_job(of.workload, of.format, of.size(), 0);
  CaseRecord record{of};
  record.frame_bytes = job.frame_bytes();
  record.kernel_bytes = job.kernel_bytes();
  record.pair = device_pair.pair;
  record.gl_device = device_pair.gl;
  record.gl_context = device_pair.context;
  record.gl_api = device_pair.api;
  record.uses_opencl = strategy_named(of.strategy).route != Route::kGlOnly;
  record.emulated = device_pair.gl_device.emulated;
  if (record.uses_opencl) {
    if (device_pair.cl.size() == 1) record.cl_device = device_pair.cl.front();
    record.cross_device = device_pair.cross_device;
    for (const ClDevice& device : device_pair.drivers.cl) record.emulated |= device.emulated;
  }
  return record;
}

// Adds the cases of one pair of devices to a plan.
class PairPlanner {
 public:
  PairPlanner(const RunOptions& options, Plan& plan, std::size_t index)
      : options_(options), plan_(plan), index_(index), device_pair_(plan.device_pairs[index]) {}

  // `base` has what the user's files settle.
  void add(const PresetPart& part, Case base) {
    lists_ = options_.axes;
    lists_.insert(part.axes.begin(), part.axes.end());
    lists_["strategy"] = strategies_of(options_);
    sizes_ = base.input ? std::vector{base.size()} : options_.sizes;
    const bool slow = device_pair_.software || device_pair_.on_board();
    if (sizes_.empty()) sizes_ = parse_sizes(slow ? part.software_sizes : part.sizes);
    if (device_pair_.split()) base.split = to_text(options_.split.value());
    vary(base, sweep_order());
  }

 private:
  void vary(Case of, std::span<const AxisMember> axes) {
    if (axes.empty()) return add_case(applicable(of));
    const Axis& axis = axis_of(axes.front());
    if (axis.role == Axis::kSize) {
      for (const Size size : sizes_) {
        of.width = size.width;
        of.height = size.height;
        vary(of, axes.subspan(1));
      }
      return;
    }
    const auto list = lists_.find(std::string(axis.option));
    if (list == lists_.end()) return vary(of, axes.subspan(1));
    for (const std::string& value : list->second) {
      set_axis(axis, of, value);
      vary(of, axes.subspan(1));
    }
  }

  void add_case(const Case& of) {
    refuse_if(++combinations_ > kMaxCombinations);
    if (!belongs(strategy_named(of.strategy), device_pair_) || of.batch > of.depth) return;
    std::string name = case_stem(of);
    if (device_pair_.pair != 0) name += fmt::format("/pair:{}", device_pair_.pair);
    if (!filter_.passes(name) || !names_.insert(name).second) return;
    refuse_if(plan_.cases.size() == kMaxCases);
    PlannedCase planned{index_, {of, options_.seed}, record_for(device_pair_, of)};
    planned.record.name = name;
    if (options_.split)
      planned.task.weights = transformed(options_.split->shares, &SplitShare::weight);
    plan_.cases.push_back(std::move(planned));
  }

  static void refuse_if(bool too_many) {
    if (!too_many) return;
    throw BadInput(
        fmt::format("the plan has more than {} cases; ask for fewer sizes, formats, workloads, "
                    "textures, strategies or devices",
                    kMaxCases));
  }

  const RunOptions& options_;
  Plan& plan_;
  std::size_t index_;
  const DevicePair& device_pair_;
  NameFilter filter_{options_.benchmark.filter};
  AxisLists lists_;
  std::vector<Size> sizes_;
  std::set<std::string> names_;
  std::size_t combinations_ = 0;
};

Sampling sampling_of(const Preset& preset, const BenchmarkFlags& flags) {
  Sampling sampling{.least_time_s = flags.min_time_s.value_or(0)};
  if (preset.few_samples) sampling.least_if_fast = sampling.least;
  sampling.cap_s *= preset.patience;
  if (flags.exact_samples) sampling = {.least = *flags.exact_samples, .cap_s = 0.02, .exact = true};
  sampling.least_warm_up_s = flags.min_warm_up_s;
  return sampling;
}

void check_split(const RunOptions& options) {
  const Names chosen = strategies_of(options);
  Names hosts;
  for (const StrategyInfo& strategy : all_strategies()) {
    if (strategy.route != Route::kHost) continue;
    if (contains(chosen, strategy.name)) return;
    hosts.emplace_back(strategy.name);
  }
  throw BadInput(fmt::format("--split works for the host routes only: {}", fmt::join(hosts, ", ")));
}

}  // namespace

Names strategies_of(const RunOptions& options) {
  return options.axes.contains("strategy") ? options.axes.at("strategy")
                                           : names_in(all_strategies());
}

Plan make_plan(const RunOptions& options, const Case& base, std::vector<DevicePair> device_pairs) {
  if (options.split) check_split(options);
  const Preset& preset = *entry_named(all_presets(), options.preset);
  Plan plan{std::move(device_pairs)};
  plan.repetitions = options.benchmark.repetitions.value_or(preset.repetitions);
  plan.sampling = sampling_of(preset, options.benchmark);
  for (std::size_t index = 0; index < plan.device_pairs.size(); ++index) {
    PairPlanner planner(options, plan, index);
    for (const PresetPart& part : preset.parts) planner.add(part, base);
  }
  return plan;
}

Names idle_options(const RunOptions& options, const Plan& plan) {
  Names notes;
  const PresetPart& part = entry_named(all_presets(), options.preset)->parts.front();
  if (options.sizes.empty() && part.sizes != part.software_sizes && !plan.cases.empty() &&
      !plan.cases.front().task.input &&
      std::ranges::any_of(plan.device_pairs, &DevicePair::on_board)) {
    notes.push_back(
        fmt::format("a board's GPU gets the sizes {} only; --size {} has all of the preset's",
                    part.software_sizes, part.sizes));
  }
  AxisLists defaults = RunOptions().axes;
  defaults["batch"] = {"1"};
  for (const Axis& axis : all_axes()) {
    const auto given = options.axes.find(std::string(axis.option));
    if (given == options.axes.end() || contains(defaults, *given)) continue;
    const auto applies = [&](const PlannedCase& planned) {
      return contains(given->second, axis_text(axis, planned.task));
    };
    if (std::ranges::any_of(plan.cases, applies)) continue;
    notes.push_back(fmt::format("--{} has no effect without {}", axis.option,
                                axis.is(&Case::fps)        ? "--mode paced"
                                : axis.role == Axis::kPace ? "--mode throughput"
                                                           : "--workload changed-region"));
  }
  return notes;
}

}  // namespace glclbench
