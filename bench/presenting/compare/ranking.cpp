#include "bench/presenting/compare/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

#include "bench/base/lists.hpp"
#include "bench/presenting/compare/verdict.hpp"

namespace glclbench {
namespace {

// Three standard deviations of a normal distribution, in its median absolute deviations.
constexpr double kDeviationsOfAnOutlier = 4.5;

// Of an even number the lower, so that of two twins the faster one is the typical one.
template <class T>
T lower_median(std::vector<T> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// By column, for those of `members` that have one.
std::map<std::size_t, RelativeTime> relative_times(std::span<const PairColumn> columns,
                                                   const std::vector<std::size_t>& members) {
  using Entry = std::tuple<double, std::size_t, const CaseRecord*>;
  std::map<std::pair<std::string_view, std::string>, std::vector<Entry>> by_case;
  for (const std::size_t column : members) {
    for (const auto& [key, record] : columns[column].cases) {
      if (!is_measured(*record) || !barring_flag(*record).empty()) continue;
      by_case[{key, columns[column].method(*record)}].emplace_back(compared_us(*record), column,
                                                                   record);
    }
  }
  struct Sum {
    double logs = 0, count = 0, worst = 0;
  };
  std::map<std::size_t, Sum> sums;
  std::map<std::size_t, RelativeTime> times;
  for (const auto& [key, entries] : by_case) {
    if (entries.size() < 2) continue;
    const auto [typical_us, typical_column, typical] = lower_median(entries);
    for (const auto& [time_us, column, record] : entries) {
      Sum& sum = sums[column];
      RelativeTime& time = times[column];
      sum.logs += std::log(time_us / typical_us);
      time.ratio = std::exp(sum.logs / ++sum.count);
      if (time_us / typical_us <= sum.worst) continue;
      sum.worst = time_us / typical_us;
      time.worst = record;
      time.worst_typical = typical;
    }
  }
  // Noise alone lifts everyone above the lower medians, so the typical column is made 1.
  const auto ratios = transformed(times, [](const auto& entry) { return entry.second.ratio; });
  const double typical = ratios.empty() ? 1 : lower_median(ratios);
  for (auto& [column, time] : times) time.ratio /= typical;
  return times;
}

void judge_twins(const std::map<std::size_t, RelativeTime>& times, std::vector<Standing>& all) {
  if (times.empty()) return;
  const auto deviations =
      transformed(times, [](const auto& entry) { return std::fabs(std::log(entry.second.ratio)); });
  const double most =
      std::max(kSameWithin, std::exp(kDeviationsOfAnOutlier * lower_median(deviations)));
  for (const auto& [column, time] : times) {
    all[column].among_twins = time;
    all[column].twins = times.size() - 1;
    all[column].slow = time.ratio > most;
  }
}

}  // namespace

std::vector<Standing> rank_columns(std::span<const PairColumn> columns) {
  std::vector<Standing> all;
  std::vector<std::size_t> everyone;
  std::map<std::tuple<std::string, std::string, bool>, std::vector<std::size_t>> twins;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const PairColumn& column = columns[i];
    all.push_back({i});
    everyone.push_back(i);
    if (column.gl == nullptr) continue;
    twins[{column.gl->name, column.cl != nullptr ? column.cl->name : "", column.emulated}]
        .push_back(i);
  }
  for (const auto& [column, time] : relative_times(columns, everyone)) all[column].overall = time;
  for (const auto& [model, members] : twins) judge_twins(relative_times(columns, members), all);
  std::ranges::stable_sort(all, {}, [](const Standing& standing) {
    return standing.overall ? standing.overall->ratio : HUGE_VAL;
  });
  return all;
}

}  // namespace glclbench
