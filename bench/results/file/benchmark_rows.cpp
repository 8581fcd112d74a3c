#include "bench/results/file/benchmark_rows.hpp"

#include <algorithm>
#include <cmath>

#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

double to_nanoseconds(double us) { return std::round(us * 1000) / 1000; }

BenchmarkRow with_time(BenchmarkRow row, double us) {
  // CPU time is known for the case alone. Repeating one constant would make the U test call every
  // difference in it significant, so each repetition gets its share.
  const CaseRecord& record = *row.record;
  const double cpu_share =
      record.cpu_us > 0 ? record.cpu_us.value_or(0) / record.median_us.value_or(1) : 1;
  row.real_time = to_nanoseconds(us);
  row.cpu_time = to_nanoseconds(us * cpu_share);
  return row;
}

// The cost is that of the row's repetition where it has one; the others are the case's.
BenchmarkRow with_counters(BenchmarkRow row, double us) {
  constexpr double kShortestUs = 0.001;
  row = with_time(row, std::max(us, kShortestUs));
  const CaseRecord& record = *row.record;
  row.counters = {
      {"bytes_per_second", static_cast<double>(record.frame_bytes) / row.real_time * 1e6}};
  const auto add = [&](std::string_view name, std::optional<double> time) {
    if (time && std::isfinite(*time)) row.counters.emplace_back(name, to_nanoseconds(*time));
  };
  add("answer_us", record.answer_us);
  add("p95_us", record.p95_us);
  add("limit_us", record.limit_us);
  const bool own = row.aggregate.empty() && record.repetition_costs_us.size() == row.repetitions;
  add("cost_us", own ? record.repetition_costs_us[row.repetition] : record.cost_us);
  return row;
}

void add_aggregates(std::vector<BenchmarkRow>& rows, BenchmarkRow row,
                    std::span<const double> times) {
  const auto [count, mean, variance] = moments(times);
  const double deviation = std::sqrt(variance);
  row.iterations = times.size();
  row.aggregate = "mean";
  rows.push_back(with_counters(row, mean));
  row.aggregate = "median";
  rows.push_back(with_counters(row, median(times)));
  row.aggregate = "stddev";
  rows.push_back(with_time(row, deviation));
  row.aggregate = "cv";
  row.real_time = row.cpu_time = deviation / mean;
  rows.push_back(row);
}

}  // namespace

std::vector<BenchmarkRow> benchmark_rows(std::span<const CaseRecord> cases, BenchmarkRows rows) {
  std::vector<BenchmarkRow> all;
  std::size_t family = 0;
  for (const CaseRecord& record : cases) {
    if (!is_measured(record)) continue;
    std::vector<double> times;
    if (rows != BenchmarkRows::kPerCase) times = record.repetition_medians_us;
    std::erase_if(times, [](double time) { return !std::isfinite(time); });
    if (times.empty()) times = {record.median_us.value_or(0)};
    BenchmarkRow row{&record, family++, times.size()};
    row.iterations = std::max<std::uint64_t>(record.sample_count.value_or(0) / times.size(), 1);
    if (rows != BenchmarkRows::kAggregates || times.size() == 1) {
      for (; row.repetition < times.size(); ++row.repetition) {
        all.push_back(with_counters(row, times[row.repetition]));
      }
    }
    if (times.size() > 1) add_aggregates(all, row, times);
  }
  return all;
}

double microseconds_per(std::string_view time_unit) {
  if (time_unit == "ns") return 1e-3;
  if (time_unit == "ms") return 1e3;
  return time_unit == "s" ? 1e6 : 1;
}

}  // namespace glclbench
