// Whether one time differs from another by more than noise.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "bench/results/records/statistics.hpp"

namespace glclbench {

// Times within this factor of each other count as the same.
inline constexpr double kSameWithin = 1.05;
// Whole runs on one machine shift by up to this factor, which their repetitions cannot show.
inline constexpr double kRunShift = 1.02;

enum class Verdict { kFaster, kSlower, kSame, kCantTell };
inline constexpr std::array<std::string_view, 4> kVerdictNames = {"faster", "slower", "same",
                                                                  "can't tell"};

inline std::string_view name_of(Verdict verdict) {
  return kVerdictNames.at(static_cast<std::size_t>(verdict));
}

struct CaseTimes {
  double median_us = 0;
  std::span<const double> repetitions_us;
};

struct TimeRatio {
  double ratio = 1;                  // over the baseline: above 1 is slower
  std::optional<Interval> interval;  // 95%; needs two repetitions on each side
  Verdict verdict = Verdict::kCantTell;
  std::string_view barred;  // why the ratio is not to be judged, such as "disturbed"

  [[nodiscard]] bool surely_slower_by(double percent) const;
  // Whether a slowdown of more than that is ruled out.
  [[nodiscard]] bool surely_within(double percent) const;
};

// Every time must be positive.
TimeRatio compare_times(CaseTimes baseline, CaseTimes other);

// What a measured case is ranked by. A cost too small to matter, or below zero, counts as the least
// that matters, so that it has a ratio.
double compared_us(const CaseRecord& record);

// The flag that keeps a case from being judged against another run's; empty if it has none.
std::string_view barring_flag(const CaseRecord& record);

// Both must be measured.
TimeRatio compare_cases(const CaseRecord& baseline, const CaseRecord& other,
                        bool same_method = true);

}  // namespace glclbench
