#include "bench/presenting/compare/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/results/axes.hpp"
#include "platform/files.hpp"

namespace glclbench {
namespace {

// A to Z, then AA, as spreadsheets name their columns.
std::string file_letters(std::size_t index) {
  const auto letter = static_cast<char>('A' + index % 26);
  return (index < 26 ? "" : file_letters(index / 26 - 1)) + letter;
}

// The first that no other file shares of its label, its base name and its path.
std::string run_name(std::span<const NamedResults> files, const NamedResults& file) {
  using Namer = std::string (*)(const NamedResults&);
  const Namer label = [](const NamedResults& of) { return of.results.context.label; };
  const Namer base = [](const NamedResults& of) { return base_name(of.path); };
  for (const Namer namer : {label, base}) {
    std::string name = namer(file);
    const auto same = [&](const NamedResults& other) { return namer(other) == name; };
    if (!name.empty() && std::ranges::count_if(files, same) == 1) return name;
  }
  return file.path;
}

void add_file_columns(std::vector<PairColumn>& columns, const NamedResults& file,
                      const std::string& letters, const std::string& name) {
  const DeviceIndex devices(file.results.devices);
  std::map<int, PairColumn> pairs;
  for (const CaseRecord& record : file.results.cases) {
    PairColumn& column = pairs[record.pair];
    if (columns.size() + pairs.size() > kMaxColumns) {
      throw BadInput(fmt::format("{}: more than {} device pairs to compare", printable(file.path),
                                 kMaxColumns));
    }
    column.add(record, devices);
    const std::string& key = column.cases.emplace_back(case_key(record), &record).first;
    if (!column.by_key.emplace(key, &record).second) {
      throw BadInput(printable(fmt::format("{}: the case {} appears twice for device pair {}",
                                           file.path, key, record.pair)));
    }
  }
  if (pairs.empty()) pairs.try_emplace(0);
  std::map<std::pair<int, std::string>, std::size_t> first_of_gl;
  for (auto& [pair, column] : pairs) {
    column.id = pairs.size() == 1 ? letters : letters + std::to_string(pair);
    column.name = pairs.size() == 1 ? name : fmt::format("{} [{}]", name, column.id);
    column.file = &file;
    column.emulated = column.emulated || file.results.context.emulated;
    column.first_of_gl =
        first_of_gl.try_emplace({column.gl_device, context_text(column)}, columns.size())
            .first->second;
    columns.push_back(std::move(column));
  }
}

// Compared in order: the names matter most, and UUIDs tell identical cards apart.
using Likeness = std::array<int, 6>;

Likeness likeness(const PairColumn& a, const PairColumn& b) {
  const auto devices_alike = [&](const auto& alike) {
    return static_cast<int>(a.gl != nullptr && b.gl != nullptr && alike(*a.gl, *b.gl)) +
           static_cast<int>(a.cl != nullptr && b.cl != nullptr && alike(*a.cl, *b.cl));
  };
  return {devices_alike([](auto& x, auto& y) { return x.name == y.name; }),
          devices_alike([](auto& x, auto& y) { return x.software == y.software; }),
          devices_alike([](auto& x, auto& y) { return x.uuid && x.uuid == y.uuid; }),
          static_cast<int>(context_text(a) == context_text(b)),
          devices_alike([](auto& x, auto& y) { return x.platform == y.platform; }),
          static_cast<int>(a.pair == b.pair)};
}

// The most alike pairs are matched first, one to one. A pair left over gets its nearest baseline.
void choose_baselines(std::span<const PairColumn> baselines, std::span<PairColumn> others) {
  struct Candidate {
    Likeness likeness;
    std::size_t baseline;
    PairColumn* other;
  };
  std::vector<Candidate> candidates;
  for (PairColumn& other : others) {
    for (std::size_t i = 0; i < baselines.size(); ++i) {
      candidates.push_back({likeness(baselines[i], other), i, &other});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::likeness);
  std::vector<bool> taken(baselines.size());
  for (const Candidate& candidate : candidates) {
    PairColumn& other = *candidate.other;
    if (!other.baseline) other.baseline = candidate.baseline;
    if (other.successor || taken[candidate.baseline]) continue;
    other.baseline = candidate.baseline;
    other.successor = true;
    taken[candidate.baseline] = true;
  }
}

}  // namespace

std::string PairColumn::method(const Case& of) const {
  return method_of(file->results.context, of);
}

std::vector<MachineFact> PairColumn::facts() const {
  const DeviceRecord gl_side = gl != nullptr ? *gl : DeviceRecord{};
  const DeviceRecord cl_side = cl != nullptr ? *cl : DeviceRecord{};
  const ContextRecord& context = file->results.context;
  const auto option = [&](const char* key) {
    return context.options.contains(key) ? context.options.at(key) : "";
  };
  return {{"GL device", gl_side.name},
          {"GL driver", gl_side.driver},
          {"GL context", context_text(*this)},
          {"CL device", cl_side.name},
          {"CL platform", cl_side.platform.value_or("")},
          {"CL driver", cl_side.driver},
          {"PCIe link", cl_side.pcie_link.value_or(gl_side.pcie_link.value_or(""))},
          {"CPU", context.cpu},
          {"CPU count", std::to_string(context.num_cpus)},
          {"OS", context.os},
          {"virtual machine", context.virtual_machine ? "yes" : "no"},
          {"emulated", emulated ? "yes" : "no"},
          {"glclbench version", context.glclbench_version, true},
          {"glclbench commit", context.glclbench_commit, true},
          {"build type", context.library_build_type, true},
          {"CPU scaling", context.cpu_scaling_enabled ? "yes" : "no"},
          {"seed", std::to_string(context.seed), true},
          {"preset", option("preset"), true},
          {"repetitions", option("benchmark_repetitions"), true},
          {"min time", option("benchmark_min_time"), true},
          {"warm-up time", option("benchmark_min_warmup_time"), true}};
}

bool PairColumn::same_model(const PairColumn& other) const {
  const auto alike = [&](const DeviceRecord* a, const DeviceRecord* b) {
    // A run without OpenCL tells of GL's device only.
    if (a == nullptr || b == nullptr || a->name == b->name) return true;
    // Mesa puts versions in brackets, but also all that tells two CPUs' own GPUs apart.
    return file->results.context.cpu == other.file->results.context.cpu &&
           a->name.compare(0, a->name.find(" ("), b->name, 0, b->name.find(" (")) == 0;
  };
  return alike(gl, other.gl) && alike(cl, other.cl);
}

bool PairColumn::same_machine(const PairColumn& other) const {
  return machine(file->results.context) == other.machine(other.file->results.context) &&
         std::ranges::equal(facts(), other.facts(), [](const auto& a, const auto& b) {
           return a.of_run || a.value == b.value;
         });
}

std::string case_key(const CaseRecord& record) {
  std::string key = case_stem(record);
  for (const Axis& axis : all_axes()) {
    if (!axis.in_name.empty() || at_default(axis, record)) continue;
    key += fmt::format("/{}:{}", axis.field, axis_text(axis, record));
  }
  return key;
}

std::vector<PairColumn> pair_columns(std::span<const NamedResults> files) {
  std::vector<PairColumn> columns;
  std::size_t baselines = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::size_t start = columns.size();
    add_file_columns(columns, files[i], file_letters(i), run_name(files, files[i]));
    if (i == 0) {
      baselines = columns.size();
    } else {
      choose_baselines(std::span(columns).first(baselines), std::span(columns).subspan(start));
    }
  }
  return columns;
}

}  // namespace glclbench
