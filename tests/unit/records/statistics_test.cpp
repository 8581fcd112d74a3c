#include "bench/results/records/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <vector>

namespace glclbench {
namespace {

using Values = std::vector<double>;

TEST(Statistics, QuantilesInterpolateBetweenRanks) {
  const Values values = {40, 10, 30, 20};
  EXPECT_DOUBLE_EQ(median(values), 25);
  EXPECT_DOUBLE_EQ(quantile(values, 0.95), 38.5);
  EXPECT_DOUBLE_EQ(quantile(values, -1), 10);
  EXPECT_DOUBLE_EQ(quantile(values, 2), 40);
  EXPECT_DOUBLE_EQ(median(Values{7}), 7);
}

TEST(Statistics, TFactorIsTheTextbooks) {
  EXPECT_NEAR(t_factor(1), 12.706, 1e-3);
  EXPECT_NEAR(t_factor(4), 2.776, 1e-3);
  EXPECT_NEAR(t_factor(1e6), 1.960, 1e-3);
}

TEST(Statistics, LogVarianceIgnoresScale) {
  EXPECT_NEAR(log_moments(Values{1, 2, 4}).variance, std::pow(std::log(2), 2), 1e-12);
  EXPECT_NEAR(log_moments(Values{500, 1000, 2000}).variance, std::pow(std::log(2), 2), 1e-12);
}

TEST(Statistics, TheIntervalNeedsTwoRepetitions) {
  EXPECT_FALSE(median_interval(Values{100}));
  const Interval interval = median_interval(Values{100, 110, 121}).value_or(Interval{});
  const double factor = std::pow(1.1, 4.302653 / std::sqrt(3));
  EXPECT_NEAR(interval.low, 110 / factor, 1e-3);
  EXPECT_NEAR(interval.high, 110 * factor, 1e-3);
}

TEST(Statistics, PrecisionComesFromTheRanksAroundTheMedian) {
  Values samples(100);
  std::iota(samples.begin(), samples.end(), 1);
  EXPECT_NEAR(median_precision(samples), 0.098 * 99 / 50.5, 1e-9);
  EXPECT_EQ(median_precision(Values(10, 5)), 0);
}

}  // namespace
}  // namespace glclbench
