#include "bench/presenting/report/page_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "bench/base/lists.hpp"
#include "bench/base/optional_json.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/compare/columns.hpp"
#include "bench/presenting/report/judgements.hpp"
#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/findings.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/stages.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/file/fields.hpp"
#include "bench/results/records/catalogue.hpp"
#include "platform/files.hpp"

namespace glclbench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConclusionRow, size, route, time, lead, baseline, answer, held)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conclusion, question, headline, baseline_name, rows, notes,
                                   caution)

namespace {

using PageJson = nlohmann::json;

// Whatever part of a result file a text is from, the page gets it printable().
PageJson printable_tree(const PageJson& tree) {
  if (tree.is_string()) return printable(tree.get_ref<const std::string&>());
  if (tree.is_array()) return transformed(tree, printable_tree);
  if (!tree.is_object()) return tree;
  PageJson object = PageJson::object();
  for (const auto& entry : tree.items())
    object[printable(entry.key())] = printable_tree(entry.value());
  return object;
}

// Samples are most of the page. As whole hundredths of a percent off the median they are short.
PageJson deviations(const std::vector<double>& times, double median_us) {
  return transformed(
      times, [&](double time) { return std::lround(std::min(time / median_us - 1, 1e4) * 1e4); });
}

PageJson case_data(const CaseRecord& record) {
  PageJson data = {{"route", route_name(record)},
                   {"strategy", record.strategy},
                   {"split", record.split.has_value()},
                   {"opencl", record.uses_opencl},
                   {"status", name_of(record.status)}};
  if (!is_measured(record)) {
    data["reason"] = record.reason.value_or("");
    data["command"] = record.command.value_or("");
    return data;
  }
  data["median"] = *record.median_us;
  data["p05"] = record.p05_us.value_or(*record.median_us);
  data["p95"] = record.p95_us.value_or(*record.median_us);
  data["cost"] = ranks_by_cost(record) ? ranked_us(record) : record.cost_us;
  data["ranked"] = ranked_us(record);
  data["bound"] = record.limit_us;
  data["render"] = record.render_us;
  if (const auto after_us = answer_after_us(record)) data["answer"] = after_us;
  if (record.paced()) {
    data["held"] = record.held_us;
    data["late"] = record.late_share;
    data["worst"] = record.worst_us;
  }
  data["setup"] = record.setup_us;
  data["flags"] = record.flags;
  if (is_disturbed(record)) data["disturbance"] = disturbance_text(record);
  if (record.detour) data["detour"] = *record.detour;
  data["samples"] = deviations(record.samples_us, *record.median_us);
  data["repetitions"] = deviations(record.repetition_medians_us, *record.median_us);
  PageJson& stages = data["stages"] = PageJson::object();
  for (const auto& [name, time] : record.stages_us) stages[name] = time;
  return data;
}

// A character for each, as there are many: its place in kVerdictNames, or '-'.
std::string verdict_digits(const std::vector<std::optional<Verdict>>& verdicts) {
  std::string digits;
  for (const auto& verdict : verdicts) {
    digits += verdict ? static_cast<char>('0' + static_cast<int>(*verdict)) : '-';
  }
  return digits;
}

PageJson size_data(const SizeGroup& group, const SizeJudgement& judgement, const Results& results,
                   const LimitIndex& limits) {
  const CaseRecord& first = representative(group);
  PageJson data = {{"name", dimensions_text(group.width, group.height)},
                   {"width", group.width},
                   {"height", group.height},
                   {"bytes", first.frame_bytes},
                   {"verdicts", verdict_digits(judgement.against_best)},
                   {"previous", judgement.previous},
                   {"limits", PageJson::object()}};
  for (const LimitKindRecord& kind : results.limit_kinds) {
    if (const LimitRecord* limit = limits.find(first, kind.name)) {
      data["limits"][kind.name] = {{"time", limit->median_us}, {"rate", limit->gb_per_s}};
    }
  }
  if (const auto time = switch_us(results, limits, first)) data["gpuSwitch"] = *time;
  for (const CaseRecord* record : group.cases) {
    PageJson& added = data["cases"].emplace_back(case_data(*record));
    const auto since = judgement.since_previous.find(record);
    if (since != judgement.since_previous.end()) added["sincePrevious"] = name_of(since->second);
  }
  return data;
}

// One version where GL's text holds OpenCL's, as NVIDIA's does.
std::string driver_text(const DeviceRecord* gl, const DeviceRecord* cl) {
  if (gl == nullptr || cl == nullptr) return gl != nullptr ? gl->driver : "";
  if (cl->driver.empty()) return gl->driver;
  if (gl->driver.find(cl->driver) != std::string::npos) return cl->driver;
  return fmt::format("GL {}, CL {}", gl->driver, cl->driver);
}

PageJson device_data(const PageDevice& device, std::ptrdiff_t run) {
  const MeasuredPair& pair = device.pair();
  PairColumn column{pair};
  column.file = device.run;
  const auto fact_data = [](const MachineFact& fact) {
    return PageJson::array({fact.name, fact.value});
  };
  return {{"run", run},
          {"machine", device.machine},
          {"hardware", pair.hardware()},
          {"pair", pair_title(pair)},
          {"driver", driver_text(pair.gl, pair.cl)},
          {"facts", transformed(column.facts(), fact_data)}};
}

PageJson run_data(const NamedResults& run) {
  const ContextRecord& context = run.results.context;
  PageJson facts = PageJson::array();
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) facts.push_back(PageJson::array({name, value}));
  };
  add("Label", context.label);
  for (const DeviceRecord& device : run.results.devices) {
    add(device_label(device), device_details(device));
  }
  if (!context.cpu.empty())
    add("CPU", fmt::format("{}, {} threads", context.cpu, context.num_cpus));
  add("System", context.os + (context.virtual_machine ? ", in a virtual machine" : ""));
  add("Date", context.date);
  add("glclbench", context.glclbench_version + " " + context.glclbench_commit);
  for (const InputRecord& input : context.inputs) add(input.role, input.name);
  std::string options;
  for (const auto& [name, value] : context.options) {
    options += fmt::format("--{}={} ", name, shell_word(value));
  }
  add("Options", options);
  return {{"file", base_name(run.path)},
          {"label", context.label},
          {"date", context.date},
          {"facts", std::move(facts)},
          {"caveats", caveats_of(run.results)},
          {"warnings", context.warnings}};
}

// The page has a filter for each axis but those of the route and the size.
bool tells_series_apart(const Axis& axis) {
  return axis.role != Axis::kRoute && axis.role != Axis::kSize;
}

PageJson series_data(const Results& results, const Findings& findings, const LimitIndex& limits,
                     const SizeJudgements& judgements) {
  const Series& series = findings.series;
  PageJson data = {{"title", case_title(series)},
                   {"throughput", series.throughput()},
                   {"paced", series.paced()},
                   {"method", method_of(results.context, series)},
                   {"byCost", ranks_by_cost(series)},
                   {"verdict", conclusion_of(results, findings)},
                   {"fits", PageJson::array()},
                   {"winners", transformed(findings.stretches, &Stretch::winners)}};
  for (const Axis& axis : all_axes()) {
    if (tells_series_apart(axis)) data["job"][axis.field] = axis_text(axis, series);
  }
  for (const ForeignValue& on : series.foreign) data["job"][on.field] = axis_text(on);
  for (const FitRecord* fit : series.fits) {
    data["fits"].push_back({{"route", route_name(*fit)},
                            {"fixed", fit->fixed_us},
                            {"slope", fit->us_per_mb},
                            {"zeroCopy", zero_copy_text(*fit)}});
  }
  for (const SizeGroup& group : series.sizes) {
    data["sizes"].push_back(size_data(group, judgements.at(&group), results, limits));
  }
  return data;
}

// The catalogues of all the runs as one. Of two entries with one name, the first holds.
template <class Entry>
std::vector<Entry> merged(const std::vector<NamedResults>& runs,
                          std::vector<Entry> Results::*list) {
  std::vector<Entry> entries;
  std::set<std::string> names;
  for (const NamedResults& run : runs) {
    for (const Entry& entry : run.results.*list) {
      if (names.insert(entry.name).second) entries.push_back(entry);
    }
  }
  return entries;
}

PageJson catalogue_data(const std::vector<NamedResults>& runs) {
  Results all{.strategies = merged(runs, &Results::strategies),
              .stages = merged(runs, &Results::stages),
              .limit_kinds = merged(runs, &Results::limit_kinds)};
  complete_catalogue(all);  // files of different builds may use one colour twice
  std::erase_if(all.limit_kinds, [](const LimitKindRecord& kind) { return kind.label.empty(); });
  for (StrategyRecord& strategy : all.strategies) {
    if (strategy.example) strategy.example = shell_word(*strategy.example);
  }
  const auto fields_of = [](const auto& record) {
    PageJson entry;
    visit_fields(record, [&](Field field, const auto& value) { entry[field.name] = value; });
    return entry;
  };
  PageJson page = {{"strategies", transformed(all.strategies, fields_of)},
                   {"stages", transformed(all.stages, fields_of)},
                   {"limits", transformed(all.limit_kinds, fields_of)}};
  page["verdicts"] = kVerdictNames;
  for (const FlagInfo& flag : kFlags) page["flags"][flag.name] = flag.meaning;
  for (const Axis& axis : all_axes()) {
    if (tells_series_apart(axis))
      page["axes"].push_back({{"name", axis.field}, {"title", axis.label}});
  }
  std::set<std::string> known;
  for (const NamedResults& run : runs) {
    for (const AxisRecord& axis : run.results.foreign_axes) {
      if (axis.usual.of_route || !known.insert(axis.usual.field).second) continue;
      page["axes"].push_back(
          {{"name", axis.usual.field}, {"title", axis.label}, {"usual", axis_text(axis.usual)}});
    }
  }
  return page;
}

}  // namespace

std::string page_data(const std::vector<NamedResults>& runs) {
  PageJson page = catalogue_data(runs);
  page["runs"] = transformed(runs, run_data);
  page["devices"] = PageJson::array();
  const std::vector<PageDevice> devices = page_devices(runs);
  const SizeJudgements judgements = judge_devices(devices);
  for (const PageDevice& device : devices) {
    const Results& results = device.run->results;
    const LimitIndex limits(results);
    PageJson& data = page["devices"].emplace_back(device_data(device, device.run - runs.data()));
    for (const Findings& findings : device.jobs) {
      data["series"].push_back(series_data(results, findings, limits, judgements));
    }
  }
  return script_json(printable_tree(page).dump());
}

}  // namespace glclbench
