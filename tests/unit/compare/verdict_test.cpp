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
  // Every repetition is 120/102 times every old one or more, but three are too few to go by that.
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

TEST(Verdict, OneWildRepetitionDoesNotHideAWideGap) {
  EXPECT_TRUE(judged({73, 535, 99}, {1270, 1235, 1222}).surely_slower_by(100));
  EXPECT_EQ(judged({1270, 1235, 1222}, {73, 535, 99}).verdict, Verdict::kFaster);
  EXPECT_EQ(judged({73, 535}, {1270, 1235}).verdict, Verdict::kSlower);
  EXPECT_TRUE(judged({100, 101, 99, 100, 100}, {130, 131, 900, 130, 129}).surely_slower_by(25));
  EXPECT_EQ(judged({73, 535, 99}, {600, 1235, 1222}).verdict, Verdict::kCantTell);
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

// The share of false verdicts on two runs whose repetitions `draw` gives alike.
double share_of_false_verdicts(int repetitions, bool costs, const auto& draw) {
  constexpr int kPairs = 2000;
  std::mt19937 random(3);
  const auto run = [&] {
    CaseRecord record;
    if (costs) record.render_time_us = 4000;
    for (int i = 0; i < repetitions; ++i) record.repetition_costs_us.push_back(draw(random));
    record.repetition_medians_us = record.repetition_costs_us;
    record.median_us = record.cost_us = median(record.repetition_costs_us);
    return record;
  };
  int different = 0;
  for (int pair = 0; pair < kPairs; ++pair) {
    const CaseRecord first = run();
    const Verdict verdict = compare_cases(first, run()).verdict;
    different += verdict == Verdict::kSlower || verdict == Verdict::kFaster ? 1 : 0;
  }
  return static_cast<double>(different) / kPairs;
}

TEST(Verdict, WildRepetitionsGiveFewFalseVerdicts) {
  // One process in five is up to ten times as slow.
  const auto wild = [](std::mt19937& random) {
    const double time = std::uniform_real_distribution(95.0, 105.0)(random);
    return random() % 5 == 0 ? time * std::uniform_real_distribution(1.0, 10.0)(random) : time;
  };
  for (const int repetitions : {3, 5}) {
    const double share = share_of_false_verdicts(repetitions, false, wild);
    RecordProperty(std::to_string(repetitions), std::to_string(share));
    EXPECT_LE(share, 0.05) << repetitions;
  }
}

TEST(Verdict, CostsNearZeroGiveFewFalseVerdicts) {
  for (const int cost : {0, 20, 50, 300}) {
    const double share = share_of_false_verdicts(3, true, [&](std::mt19937& random) {
      return cost + std::uniform_real_distribution(-30.0, 30.0)(random);
    });
    RecordProperty(std::to_string(cost), std::to_string(share));
    EXPECT_LE(share, 0.05) << cost;
  }
}

}  // namespace
}  // namespace glclbench
