#include "bench/presenting/report/page_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "bench/base/optional_json.hpp"
#include "bench/base/text.hpp"
#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/findings.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/wording.hpp"
#include "bench/results/axes.hpp"
#include "platform/files.hpp"

namespace glclbench {
namespace {

using PageJson = nlohmann::json;

std::string text_or_empty(const std::optional<std::string>& text) {
  return printable(text.value_or(""));
}

PageJson printable_list(const std::vector<std::string>& texts) {
  PageJson list = PageJson::array();
  for (const std::string& text : texts) list.push_back(printable(text));
  return list;
}

// Samples are most of the page. As whole hundredths of a percent off the median they are short.
PageJson deviations(const std::vector<double>& times, double median_us) {
  PageJson list = PageJson::array();
  for (const double time : times) {
    list.push_back(std::lround(std::min(time / median_us - 1, 1e4) * 1e4));
  }
  return list;
}

PageJson case_data(const CaseRecord& record) {
  PageJson data = {{"route", route_name(record)},
                   {"strategy", printable(record.strategy)},
                   {"split", record.split.has_value()},
                   {"opencl", record.uses_opencl},
                   {"status", name_of(record.status)}};
  if (!is_measured(record)) {
    data["reason"] = text_or_empty(record.reason);
    data["command"] = text_or_empty(record.command);
    return data;
  }
  data["median"] = *record.median_us;
  data["p05"] = record.p05_us.value_or(*record.median_us);
  data["p95"] = record.p95_us.value_or(*record.median_us);
  data["cost"] = ranks_by_cost(record) ? ranked_us(record) : record.cost_us;
  data["bound"] = record.limit_us;
  data["render"] = record.render_us;
  data["added"] = record.added_latency_us;
  data["setup"] = record.setup_us;
  data["flags"] = printable_list(record.flags);
  if (is_disturbed(record)) data["disturbance"] = disturbance_text(record);
  if (record.detour) data["detour"] = printable(*record.detour);
  data["samples"] = deviations(record.samples_us, *record.median_us);
  data["repetitions"] = deviations(record.repetition_medians_us, *record.median_us);
  PageJson& stages = data["stages"] = PageJson::object();
  for (const auto& [name, time] : record.stages_us) stages[printable(name)] = time;
  return data;
}

PageJson size_data(const SizeGroup& group, const Results& results, const LimitIndex& limits) {
  const CaseRecord& first = representative(group);
  PageJson data = {{"name", dimensions_text(group.width, group.height)},
                   {"width", group.width},
                   {"height", group.height},
                   {"bytes", first.frame_bytes},
                   {"limits", PageJson::object()}};
  for (const LimitKindRecord& kind : results.limit_kinds) {
    if (const LimitRecord* limit = limits.find(first, kind.name)) {
      data["limits"][printable(kind.name)] = {{"time", limit->median_us},
                                              {"rate", limit->gb_per_s}};
    }
  }
  for (const CaseRecord* record : group.cases) data["cases"].push_back(case_data(*record));
  return data;
}

PageJson verdict_data(const Conclusion& verdict) {
  PageJson rows = PageJson::array();
  for (const ConclusionRow& row : verdict.rows) {
    rows.push_back({{"size", row.size},
                    {"route", row.route},
                    {"time", row.time},
                    {"lead", row.lead},
                    {"baseline", row.baseline}});
  }
  return {{"question", verdict.question},
          {"headline", verdict.headline},
          {"baseline", verdict.baseline_name},
          {"rows", std::move(rows)},
          {"notes", verdict.notes},
          {"caution", verdict.caution}};
}

// One version where GL's text holds OpenCL's, as NVIDIA's does.
std::string driver_text(const DeviceRecord* gl, const DeviceRecord* cl) {
  if (gl == nullptr || cl == nullptr) return gl != nullptr ? gl->driver : "";
  if (cl->driver.empty()) return gl->driver;
  if (gl->driver.find(cl->driver) != std::string::npos) return cl->driver;
  return fmt::format("GL {}, CL {}", gl->driver, cl->driver);
}

// `identity` is the same for the same devices in the same machine, under any driver.
PageJson device_data(const Results& results, const Series& series) {
  const DeviceRecord* gl = device_of(results, "gl", series.gl_device);
  const DeviceRecord* cl = series.cl_device ? device_of(results, "cl", *series.cl_device) : nullptr;
  std::string identity = results.context.cpu + "|" + series.gl_context;
  bool has_uuid = false;
  for (const DeviceRecord* device : {gl, cl}) {
    if (device == nullptr) continue;
    // A software device's UUID is the same on every machine, and Mesa puts versions in brackets.
    const bool by_uuid = device->uuid && !device->software;
    has_uuid |= by_uuid;
    identity += fmt::format("|{}|{}|{}", device->name.substr(0, device->name.find(" (")),
                            device->platform.value_or(""),
                            by_uuid ? *device->uuid : std::to_string(device->index));
  }
  return {{"hardware", hardware_name(gl, cl, series.cross_device)},
          {"pair", pair_title(series)},
          {"driver", printable(driver_text(gl, cl))},
          {"identity", printable(identity)},
          {"hasUuid", has_uuid}};
}

PageJson run_data(const NamedResults& run) {
  const ContextRecord& context = run.results.context;
  PageJson facts = PageJson::array();
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) facts.push_back(PageJson::array({printable(name), printable(value)}));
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
  return {{"file", printable(base_name(run.path))}, {"label", printable(context.label)},
          {"date", printable(context.date)},        {"facts", std::move(facts)},
          {"caveats", caveats_of(run.results)},     {"warnings", printable_list(context.warnings)}};
}

// The page has a filter for each axis but those of the route and the size.
bool tells_series_apart(const Axis& axis) {
  return axis.role != Axis::kRoute && axis.role != Axis::kSize;
}

PageJson series_data(const Results& results, const Findings& findings, const LimitIndex& limits) {
  const Series& series = findings.series;
  PageJson data = {{"title", printable(case_title(series))},
                   {"latency", !series.throughput()},
                   {"method", printable(method_of(results.context, series))},
                   {"byCost", ranks_by_cost(series)},
                   {"verdict", verdict_data(conclusion_of(results, findings))},
                   {"fits", PageJson::array()}};
  for (const Axis& axis : all_axes()) {
    if (tells_series_apart(axis)) data["job"][axis.field] = printable(axis_text(axis, series));
  }
  for (const ForeignValue& on : series.foreign)
    data["job"][printable(on.field)] = printable(axis_text(on));
  for (const FitRecord* fit : series.fits) {
    data["fits"].push_back({{"route", route_name(*fit)},
                            {"fixed", fit->fixed_us},
                            {"slope", fit->us_per_mb},
                            {"zeroCopy", zero_copy_text(*fit)}});
  }
  for (const SizeGroup& group : series.sizes) {
    data["sizes"].push_back(size_data(group, results, limits));
  }
  return data;
}

// The catalogues of all the runs as one. Of two entries with one name, the first holds.
PageJson catalogue_data(const std::vector<NamedResults>& runs) {
  PageJson page;
  for (const char* list : {"strategies", "stages", "limits"}) page[list] = PageJson::array();
  std::set<std::pair<std::string, std::string>> known;
  const auto add = [&](const char* list, const std::string& name, PageJson entry) {
    entry["name"] = printable(name);
    if (known.emplace(list, name).second) page[list].push_back(std::move(entry));
  };
  for (const NamedResults& run : runs) {
    for (const StrategyRecord& entry : run.results.strategies) {
      add("strategies", entry.name,
          {{"route", printable(entry.route)},
           {"summary", printable(entry.summary)},
           {"colour", entry.colour},
           {"marker", entry.marker},
           {"example", entry.example ? printable(shell_word(*entry.example)) : ""}});
    }
    for (const StageRecord& entry : run.results.stages) {
      add("stages", entry.name, {{"label", printable(entry.label)}, {"colour", entry.colour}});
    }
    for (const LimitKindRecord& entry : run.results.limit_kinds) {
      if (entry.label.empty()) continue;
      add("limits", entry.name,
          {{"group", printable(entry.group)}, {"label", printable(entry.label)}});
    }
  }
  for (const FlagInfo& flag : kFlags)
    add("flags", std::string(flag.name), {{"meaning", flag.meaning}});
  for (const Axis& axis : all_axes()) {
    if (tells_series_apart(axis)) add("axes", std::string(axis.field), {{"title", axis.label}});
  }
  for (const NamedResults& run : runs) {
    for (const AxisRecord& axis : run.results.foreign_axes) {
      if (axis.usual.of_route) continue;
      add("axes", axis.usual.field,
          {{"title", printable(axis.label)}, {"usual", printable(axis_text(axis.usual))}});
    }
  }
  return page;
}

// Adds the run, a "device" for each of its pairs, and their series.
void add_run(PageJson& page, const NamedResults& run) {
  const Results& results = run.results;
  const LimitIndex limits(results);
  std::optional<int> pair;
  for (const Findings& findings : findings_of(results, std::nullopt)) {
    const Series& series = findings.series;
    if (std::exchange(pair, series.pair) != series.pair) {
      page["devices"].push_back(device_data(results, series));
      page["devices"].back()["run"] = page["runs"].size();
    }
    PageJson data = series_data(results, findings, limits);
    data["device"] = page["devices"].size() - 1;
    page["series"].push_back(std::move(data));
  }
  page["runs"].push_back(run_data(run));
}

}  // namespace

std::string page_data(const std::vector<NamedResults>& runs) {
  PageJson page = catalogue_data(runs);
  for (const char* list : {"runs", "devices", "series"}) page[list] = PageJson::array();
  for (const NamedResults& run : runs) add_run(page, run);
  return script_json(page.dump());
}

}  // namespace glclbench
