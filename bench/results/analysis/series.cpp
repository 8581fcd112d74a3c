#include "bench/results/analysis/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <tuple>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

// Everything that tells two series apart, except the CL device.
auto gl_job_of(const CaseRecord& record) {
  return std::tuple(record.gl_device, context_text(record), series_key(record));
}

// A file does not record a fit's threshold or images, of which a run has only one.
auto fit_key(int pair, const Case& of) {
  return std::pair(pair, without(series_key(of), {&Case::threshold, &Case::input}));
}

Series arrange(int pair, const CaseList& cases, const DeviceIndex& devices) {
  Series series{series_key(*cases.front())};
  std::map<std::tuple<std::int64_t, int, int>, CaseList> by_size;
  for (const CaseRecord* record : cases) {
    const std::int64_t pixels = std::int64_t{record->width} * record->height;
    by_size[{pixels, record->width, record->height}].push_back(record);
    series.add(*record, devices);
  }
  series.pair = pair;  // the baseline has that of the first pair
  for (auto& [size, group] : by_size) {
    std::ranges::stable_sort(group, {}, rank_of);
    series.sizes.push_back({std::get<1>(size), std::get<2>(size), std::move(group)});
  }
  return series;
}

}  // namespace

void MeasuredPair::add(const CaseRecord& record, const DeviceIndex& devices) {
  pair = record.pair;
  gl = devices.gl(gl_device = record.gl_device);
  gl_context = record.gl_context;
  gl_api = record.gl_api;
  emulated |= record.emulated;
  if (!is_route(record)) return;
  cl = devices.cl(cl_device = record.cl_device);
  cross_device |= record.cross_device;
}

std::string MeasuredPair::hardware() const {
  if (gl == nullptr && cl == nullptr) return "";
  if (gl == nullptr || cl == nullptr) return printable((gl != nullptr ? gl : cl)->name);
  return printable(cross_device || cl->software ? gl->name + " → " + cl->name : cl->name);
}

std::string MeasuredPair::machine(const ContextRecord& context) const {
  std::string identity = context.cpu + "|" + context_text(*this);
  for (const DeviceRecord* device : {gl, cl}) {
    if (device == nullptr) continue;
    // Mesa puts versions in brackets.
    identity += fmt::format("|{}|{}|{}", device->name.substr(0, device->name.find(" (")),
                            device->platform.value_or(""),
                            has_own_uuid(device) ? *device->uuid : std::to_string(device->index));
  }
  return identity;
}

bool is_route(const CaseRecord& record) { return record.uses_opencl && !record.split; }

bool has_flag(const CaseRecord& record, std::string_view flag) {
  return contains(record.flags, flag);
}

bool is_disturbed(const CaseRecord& record) { return has_flag(record, "disturbed"); }

std::string method_of(const ContextRecord& context, const Case& of) {
  return of.throughput() ? context.throughput_method : "";
}

bool ranks_by_cost(const Case& of) {
  return of.paced() || (of.throughput() && of.render_time_us.value_or(0) > 0);
}

double ranked_us(const CaseRecord& record) {
  if (!ranks_by_cost(record)) return *record.median_us;
  return record.cost_us.value_or(*record.median_us - record.render_time_us.value_or(0));
}

const std::vector<double>& ranked_repetitions(const CaseRecord& record) {
  return ranks_by_cost(record) ? record.repetition_costs_us : record.repetition_medians_us;
}

std::optional<double> answer_after_us(const CaseRecord& record) {
  return record.paced() ? record.median_us : record.throughput() ? record.answer_us : std::nullopt;
}

double rank_of(const CaseRecord* record) {
  return is_measured(*record) ? ranked_us(*record) : HUGE_VAL;
}

double negligible_us(const Case& of) {
  return std::max(0.005 * of.render_time_us.value_or(0), of.paced() ? 10.0 : 0.0);
}

std::vector<Series> series_of(const Results& results) {
  // Each job's routes by pair, and its baselines.
  InOrder<decltype(gl_job_of({})), std::pair<std::map<int, CaseList>, CaseList>> jobs;
  for (const CaseRecord& record : results.cases) {
    auto& [by_pair, baselines] = jobs[gl_job_of(record)];
    (record.uses_opencl ? by_pair[record.pair] : baselines).push_back(&record);
  }
  std::map<decltype(fit_key(0, {})), std::vector<const FitRecord*>> fits;
  for (const FitRecord& fit : results.fits) fits[fit_key(fit.pair, fit)].push_back(&fit);
  const DeviceIndex devices(results.devices);
  std::vector<Series> all;
  for (const auto& [key, job] : jobs) {
    auto [by_pair, baselines] = job;
    if (by_pair.empty()) by_pair.try_emplace(baselines.front()->pair);
    for (auto& [pair, cases] : by_pair) {
      cases.insert(cases.end(), baselines.begin(), baselines.end());
      Series& series = all.emplace_back(arrange(pair, cases, devices));
      series.fits = fits[fit_key(pair, series)];
      std::ranges::stable_sort(series.fits, {}, &FitRecord::us_per_mb);
    }
  }
  std::ranges::stable_sort(all, {}, &Series::pair);
  return all;
}

std::pair<bool, std::size_t> quoting_rank(Size size) {
  return {size == Size{1920, 1080}, size.pixels()};
}

const CaseRecord& representative(const SizeGroup& group) {
  for (const CaseRecord* record : group.cases) {
    if (record->cl_device) return *record;
  }
  return *group.cases.front();
}

}  // namespace glclbench
