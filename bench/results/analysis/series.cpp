#include "bench/results/analysis/series.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <tuple>

namespace glclbench {
namespace {

// Everything that tells two series apart, except the CL device.
auto gl_job_of(const CaseRecord& record) {
  return std::tuple(record.gl_device, record.gl_context, series_key(record));
}

// A file does not record a fit's threshold or images, of which a run has only one.
auto fit_key(int pair, const Case& of) {
  return std::pair(pair, without(series_key(of), {&Case::threshold, &Case::input}));
}

double rank_of(const CaseRecord* record) {
  return is_measured(*record) ? ranked_us(*record) : std::numeric_limits<double>::infinity();
}

Series arrange(int pair, const CaseList& cases) {
  const CaseRecord& first = *cases.front();
  Series series{series_key(first), pair, first.gl_device, first.gl_context};
  std::map<std::tuple<std::int64_t, int, int>, CaseList> by_size;
  for (const CaseRecord* record : cases) {
    const std::int64_t pixels = std::int64_t{record->width} * record->height;
    by_size[{pixels, record->width, record->height}].push_back(record);
    series.emulated |= record->emulated;
    if (!is_route(*record)) continue;
    series.cl_device = record->cl_device;
    series.cross_device |= record->cross_device;
  }
  for (auto& [size, group] : by_size) {
    std::stable_sort(group.begin(), group.end(), [](const CaseRecord* a, const CaseRecord* b) {
      return rank_of(a) < rank_of(b);
    });
    series.sizes.push_back({std::get<1>(size), std::get<2>(size), std::move(group)});
  }
  return series;
}

}  // namespace

bool is_measured(const CaseRecord& record) {
  return record.status == Status::kOk && record.median_us.value_or(0) > 0;
}

bool is_route(const CaseRecord& record) { return record.uses_opencl && !record.split; }

bool has_flag(const CaseRecord& record, std::string_view flag) {
  return std::find(record.flags.begin(), record.flags.end(), flag) != record.flags.end();
}

bool is_disturbed(const CaseRecord& record) { return has_flag(record, "disturbed"); }

std::string method_of(const ContextRecord& context, const Case& of) {
  return of.throughput() ? context.throughput_method : "";
}

bool ranks_by_cost(const Case& of) { return of.throughput() && of.render_time_us.value_or(0) > 0; }

double ranked_us(const CaseRecord& record) {
  if (!ranks_by_cost(record)) return *record.median_us;
  return record.cost_us.value_or(*record.median_us - *record.render_time_us);
}

const std::vector<double>& ranked_repetitions(const CaseRecord& record) {
  return ranks_by_cost(record) ? record.repetition_costs_us : record.repetition_medians_us;
}

double negligible_us(const Case& of) { return 0.005 * of.render_time_us.value_or(0); }

std::vector<Series> series_of(const Results& results) {
  struct Job {
    std::size_t order = 0;
    std::map<int, CaseList> by_pair;
    CaseList baselines;
  };
  std::map<decltype(gl_job_of({})), Job> jobs;
  for (const CaseRecord& record : results.cases) {
    Job& job = jobs.try_emplace(gl_job_of(record), Job{jobs.size()}).first->second;
    (record.uses_opencl ? job.by_pair[record.pair] : job.baselines).push_back(&record);
  }
  std::map<std::pair<int, std::size_t>, Series> ordered;
  for (auto& [key, job] : jobs) {
    if (job.by_pair.empty()) job.by_pair.try_emplace(job.baselines.front()->pair);
    for (auto& [pair, cases] : job.by_pair) {
      cases.insert(cases.end(), job.baselines.begin(), job.baselines.end());
      ordered[{pair, job.order}] = arrange(pair, cases);
    }
  }
  std::map<decltype(fit_key(0, {})), std::multimap<double, const FitRecord*>> fits;
  for (const FitRecord& fit : results.fits)
    fits[fit_key(fit.pair, fit)].emplace(fit.us_per_mb, &fit);
  std::vector<Series> all;
  all.reserve(ordered.size());
  for (auto& [key, series] : ordered) {
    for (const auto& [slope, fit] : fits[fit_key(series.pair, series)]) series.fits.push_back(fit);
    all.push_back(std::move(series));
  }
  return all;
}

const CaseRecord& representative(const SizeGroup& group) {
  for (const CaseRecord* record : group.cases) {
    if (record->cl_device) return *record;
  }
  return *group.cases.front();
}

}  // namespace glclbench
