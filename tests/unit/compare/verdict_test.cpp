#include "bench/presenting/compare/verdict.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace glclbench {
namespace {

using Times = std::vector<double>;

TimeRatio judged(const Times& a, const Times& b) {
  return compare_times({median(a), a}, {median(b), b});
}

TEST(Verdict, TheIntervalIsWelchsOnLogarithms) {
  // Expected values from SciPy's t distribution, at 2.38 degrees of freedom.
  const TimeRatio result = judged({100, 102, 98, 101, 99}, {120, 125, 130});
  EXPECT_DOUBLE_EQ(result.ratio, 1.25);
  EXPECT_NEAR(result.interval.value_or(Interval{}).low, 1.142453, 1e-5);
  EXPECT_NEAR(result.interval.value_or(Interval{}).high, 1.366485, 1e-5);
  EXPECT_TRUE(result.surely_slower_by(10));
  EXPECT_FALSE(result.surely_slower_by(20));
}

TEST(Verdict, TellsItsFourOutcomesApart) {
  EXPECT_EQ(judged({100, 101, 99}, {120, 121, 119}).verdict, Verdict::kSlower);
  EXPECT_EQ(judged({120, 121, 119}, {100, 101, 99}).verdict, Verdict::kFaster);
  EXPECT_EQ(judged({100, 101, 99}, {101, 102, 100}).verdict, Verdict::kSame);
  EXPECT_EQ(judged({100, 130, 70}, {100, 130, 70}).verdict, Verdict::kCantTell);
}

TEST(Verdict, IdenticalRepetitionsAreNoSpecialCase) {
  EXPECT_EQ(judged({100, 100}, {103, 103}).verdict, Verdict::kSame);
  EXPECT_EQ(judged({100, 100}, {110, 110}).verdict, Verdict::kSlower);
  EXPECT_FALSE(judged({100, 100}, {101, 101}).surely_slower_by(0));
}

TEST(Verdict, OneRepetitionCannotTell) {
  const TimeRatio result = judged({100, 101, 99}, {300});
  EXPECT_DOUBLE_EQ(result.ratio, 3);
  EXPECT_EQ(result.verdict, Verdict::kCantTell);
  EXPECT_FALSE(result.surely_slower_by(10));
}

// The share of cases called faster or slower over simulated pairs of runs of five repetitions.
// A run shifts by up to 2%; each process moves all its cases within a band of `process_band`.
double share_called_different(double slowdown, double process_band) {
  constexpr int kPairs = 400, kCases = 5, kRepetitions = 5;
  std::mt19937 random(3);
  const auto within = [&](double band) {
    return 1 + std::uniform_real_distribution(-band / 2, band / 2)(random);
  };
  const auto run = [&](double time) {
    std::vector<Times> cases(kCases);
    const double shift = within(0.04);
    for (int i = 0; i < kRepetitions; ++i) {
      const double process = within(process_band);
      for (Times& times : cases) times.push_back(time * shift * process * within(0.02));
    }
    return cases;
  };
  int different = 0;
  for (int pair = 0; pair < kPairs; ++pair) {
    const std::vector<Times> a = run(500), b = run(500 * slowdown);
    for (int i = 0; i < kCases; ++i) {
      const Verdict verdict = judged(a[i], b[i]).verdict;
      different += verdict == Verdict::kSlower || verdict == Verdict::kFaster ? 1 : 0;
    }
  }
  return static_cast<double>(different) / (kPairs * kCases);
}

TEST(Verdict, TwoRunsOnOneMachineGiveFewFalseVerdicts) {
  for (const double band : {0.0, 0.02, 0.05, 0.1, 0.2}) {
    const double share = share_called_different(1, band);
    RecordProperty(std::to_string(band), std::to_string(share));
    EXPECT_LE(share, 0.05) << band;
  }
}

TEST(Verdict, ATwentyPercentSlowdownIsCaught) {
  for (const double band : {0.0, 0.05, 0.1, 0.2}) {
    const double share = share_called_different(1.2, band);
    RecordProperty(std::to_string(band), std::to_string(share));
    EXPECT_GE(share, band <= 0.1 ? 0.99 : 0.9) << band;
  }
}

}  // namespace
}  // namespace glclbench
