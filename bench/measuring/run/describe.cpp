// The part of a result file that says where and how the run was made.
#include <benchmark/benchmark.h>
#include <fmt/chrono.h>

#include <set>

#include "bench/base/lists.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/measuring/run/steps.hpp"
#include "bench/results/records/catalogue.hpp"
#include "bench/version.hpp"
#include "platform/machine.hpp"

namespace glclbench {
namespace {

std::map<std::string, std::string> options_text(const RunOptions& options, const Plan& plan) {
  std::map<std::string, std::string> text = {
      {"preset", options.preset},
      {"benchmark_repetitions", std::to_string(plan.repetitions)},
      {"timeout", fmt::format("{}", options.timeout_s)}};
  const auto list = [&](const std::string& name, const auto& values) {
    if (!values.empty()) text[name] = joined(values, ",");
  };
  for (const auto& [option, values] : options.axes) list(option, values);
  list("size", transformed(options.sizes, [](Size size) {
         return fmt::format("{}x{}", size.width, size.height);
       }));
  list("gl", options.gl);
  list("cl", options.cl);
  list("context", options.contexts);
  list("api", options.apis);
  list("require", options.require);
  if (!options.arguments.empty()) text["arg"] = to_text(options.arguments);
  if (!options.grids.empty()) text["grid"] = to_text(options.grids);
  if (!options.compiler.text.empty()) text["kernel-options"] = options.compiler.text;
  if (!monitoring()) text["monitor"] = "off";
  if (options.split) text["split"] = to_text(*options.split);
  if (options.budget_us) text["budget"] = fmt::format("{}us", *options.budget_us);
  const BenchmarkFlags& flags = options.benchmark;
  if (!flags.filter.empty()) text["benchmark_filter"] = flags.filter;
  if (flags.min_time_s) text["benchmark_min_time"] = fmt::format("{}s", *flags.min_time_s);
  if (flags.exact_samples) text["benchmark_min_time"] = fmt::format("{}x", *flags.exact_samples);
  if (flags.min_warm_up_s > 0)
    text["benchmark_min_warmup_time"] = fmt::format("{}s", flags.min_warm_up_s);
  if (flags.random_order) text["benchmark_enable_random_interleaving"] = "true";
  return text;
}

ContextRecord describe_machine() {
  const benchmark::CPUInfo& cpu = benchmark::CPUInfo::Get();
  ContextRecord context{
      .date = fmt::format("{:%Y-%m-%dT%H:%M:%S}+00:00", fmt::gmtime(std::time(nullptr))),
      .num_cpus = cpu.num_cpus,
      .mhz_per_cpu = static_cast<int>(cpu.cycles_per_second / 1e6),
      .cpu_scaling_enabled = cpu.scaling == benchmark::CPUInfo::ENABLED,
      .load_avg = cpu.load_avg};
  for (const auto& cache : cpu.caches)
    context.caches.push_back({cache.type, cache.level, cache.size, cache.num_sharing});
#ifdef NDEBUG
  context.library_build_type = "release";
#else
  context.library_build_type = "debug";
#endif
  context.glclbench_version = program_version();
  context.glclbench_commit = program_commit();
  context.throughput_method = kSteadyRun;
  const MachineFacts machine = machine_facts();
  context.os = machine.os;
  context.cpu = machine.cpu;
  context.virtual_machine = machine.virtual_machine;
  return context;
}

std::optional<std::string> if_known(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

Results describe_run(const RunOptions& options, const Plan& plan, const Inventory& inventory) {
  Results results{describe_machine()};
  results.context.label = options.label;
  results.context.custom = options.benchmark.context;
  results.context.seed = options.seed;
  results.context.options = options_text(options, plan);
  std::set<int> gl_used;
  std::set<int> cl_used;
  for (const PlannedCase& planned : plan.cases) {
    const DevicePair& device_pair = plan.device_pairs[planned.device_pair];
    gl_used.insert(device_pair.gl);
    if (planned.record.uses_opencl) cl_used.insert(device_pair.cl.begin(), device_pair.cl.end());
    results.context.emulated |= planned.record.emulated;
  }
  for (const int index : gl_used) {
    const GlDevice& gl = inventory.gl[index];
    DeviceRecord& device =
        results.devices.emplace_back(DeviceRecord{"gl", index, gl.name, gl.vendor, gl.driver});
    device.uuid = if_known(gl.uuid);
    device.software = gl.software;
    for (const ClDevice& cl : inventory.cl) {
      if (same_hardware(gl, cl) && !cl.pcie_link.empty()) device.pcie_link = cl.pcie_link;
    }
  }
  for (const int index : cl_used) {
    const ClDevice& cl = inventory.cl[index];
    results.devices.push_back({"cl", index, cl.name, cl.vendor, cl.driver, cl.platform,
                               if_known(cl.uuid), if_known(cl.pcie_link), cl.software,
                               cl.sharing_listed});
  }
  complete_catalogue(results);
  return results;
}

}  // namespace glclbench
