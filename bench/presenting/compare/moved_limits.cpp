#include "bench/presenting/compare/moved_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/lists.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

// A step with a smaller share of the case's time cannot speak for it.
constexpr double kMainStep = 0.2;

Interval range_of(const LimitRecord& limit) {
  if (limit.repetition_medians_us.empty()) return {limit.median_us, limit.median_us};
  const auto [low, high] = std::ranges::minmax(limit.repetition_medians_us);
  return {low, high};
}

// `growth` is the least that the slower case surely takes over the faster one.
bool explains(const LimitRecord& fast, const LimitRecord& slow, const CaseRecord& fast_case,
              double growth) {
  const double factor = slow.median_us / fast.median_us;
  return fast.median_us >= kMainStep * compared_us(fast_case) && factor > kSameWithin &&
         range_of(slow).low > range_of(fast).high && growth <= factor * kSameWithin;
}

}  // namespace

const LimitIndex& MovedLimits::limits_of(const PairColumn& column) {
  return limits_.try_emplace(column.file, column.file->results).first->second;
}

std::optional<MovedLimit> MovedLimits::find(const PairColumn& baseline, const CaseRecord& before,
                                            const PairColumn& column, const CaseRecord& after,
                                            const TimeRatio& ratio) {
  const bool changed = ratio.interval
                           ? ratio.interval->low > kRunShift || ratio.verdict == Verdict::kFaster
                           : ratio.ratio > kSameWithin;
  const StrategyInfo* strategy = entry_named(all_strategies(), after.strategy);
  if (!changed || !ratio.barred.empty() || strategy == nullptr || !column.same_model(baseline))
    return std::nullopt;
  const Interval interval = ratio.interval.value_or(Interval{ratio.ratio, ratio.ratio});
  for (const BoundTerm& term : strategy->limit) {
    for (const Limit limit : term.limits) {
      const LimitInfo& info = info_of(limit);
      const LimitRecord* was = limits_of(baseline).find(before, std::string(info.name));
      const LimitRecord* is = limits_of(column).find(after, std::string(info.name));
      if (was == nullptr || is == nullptr) continue;
      if (ratio.ratio > 1 ? explains(*was, *is, before, interval.low)
                          : explains(*is, *was, after, 1 / interval.high)) {
        return MovedLimit{fmt::format("{}, {}", info.group, info.label),
                          is->median_us / was->median_us, column.same_machine(baseline)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace glclbench
