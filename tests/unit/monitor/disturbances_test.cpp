// Whole runs on made-up machines, with the retakes that a sweep would make.
#include "bench/measuring/monitor/disturbances.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <random>

namespace glclbench {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Lt;

constexpr std::size_t kCases = 12;

// Changes the attempt that a quiet machine would give at the `n`th measurement of the run.
using Machine = std::function<void(Attempt&, std::size_t n)>;

void slow_gpu(Attempt& attempt, double times) {
  attempt.yardstick.gpu_us *= times;
  attempt.figure_us *= times;
}

// As beside a process that always has work: each dispatch waits for its turn.
void busy_process(Attempt& attempt) {
  attempt.conditions.gpu_shared = true;
  for (double* us : {&attempt.yardstick.wait_us, &attempt.yardstick.gpu_us, &attempt.figure_us})
    *us += 2400;
}

void report(Attempt& attempt, std::vector<std::string> reasons) {
  attempt.conditions.gpus = {{.throttle_reasons = std::move(reasons)}};
}

struct Outcome {
  std::vector<std::string> causes;  // of the disturbed cases
  std::vector<double> figures_us;   // that are kept
  std::vector<std::string> remarks;
  std::size_t retakes = 0;
};

Outcome run_on(const Machine& machine, int repetitions = 5) {
  std::mt19937 random(1);
  std::uniform_real_distribution noise(0.98, 1.02);
  std::vector<Attempt> attempts;
  const auto measure = [&](std::size_t of_case) {
    attempts.push_back({of_case, 500 * noise(random), {}, {64, 240 * noise(random), 20, 100}});
    machine(attempts.back(), attempts.size() - 1);
  };
  for (std::size_t n = 0; n < kCases * repetitions; ++n) measure(n % kCases);
  for (int round = 0; round < 2; ++round) {
    for (const std::size_t of_case : Disturbances(attempts, {}, repetitions).retakes())
      measure(of_case);
  }
  const Disturbances found(attempts, {}, repetitions);
  Outcome outcome{.remarks = found.remarks(), .retakes = attempts.size() - kCases * repetitions};
  for (std::size_t of_case = 0; of_case < kCases; ++of_case) {
    CaseRecord record;
    found.apply(of_case, record);
    EXPECT_EQ(record.disturbance.has_value(), !record.flags.empty());
    if (record.disturbance) outcome.causes.push_back(*record.disturbance);
    std::vector<Attempt> own = attempts;
    std::erase_if(own, [&](const Attempt& attempt) { return attempt.of_case != of_case; });
    EXPECT_EQ(found.kept(of_case).size(), repetitions);
    for (const std::size_t i : found.kept(of_case)) outcome.figures_us.push_back(own[i].figure_us);
  }
  return outcome;
}

// Each machine is run as `quick`, `app` and the default preset would.
class Machines : public testing::TestWithParam<int> {
 protected:
  static Outcome run(const Machine& machine) { return run_on(machine, GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Repetitions, Machines, testing::Values(1, 3, 5));

TEST_P(Machines, AQuietOneMeasuresNothingAgain) {
  const Outcome outcome = run([](Attempt&, std::size_t) {});
  EXPECT_THAT(outcome.causes, IsEmpty());
  EXPECT_THAT(outcome.remarks, IsEmpty());
  EXPECT_EQ(outcome.retakes, 0);
}

TEST_P(Machines, ALaptopReportsHeatWhileCoolAndClocksDownForLightCases) {
  const Outcome outcome = run([](Attempt& attempt, std::size_t) {
    report(attempt, {"power", "thermal"});
    if (attempt.of_case >= 8) slow_gpu(attempt, 3);
  });
  EXPECT_THAT(outcome.causes, IsEmpty());
  EXPECT_THAT(outcome.remarks, ElementsAre(HasSubstr("(power, thermal) at its best pace")));
}

TEST_P(Machines, ASeventyWattCardIsAlwaysAtItsCap) {
  const Outcome outcome = run([](Attempt& attempt, std::size_t n) {
    report(attempt, {"power"});
    slow_gpu(attempt, (attempt.of_case % 3 == 0 ? 1.5 : 1) * (n < 6 ? 1 : 1.1));
  });
  EXPECT_THAT(outcome.causes, IsEmpty());
  EXPECT_THAT(outcome.remarks, ElementsAre(HasSubstr("normal state")));
}

TEST_P(Machines, AGamingDesktopHasABrowserThatIsBusyOnce) {
  const Outcome outcome = run([](Attempt& attempt, std::size_t n) {
    attempt.conditions.gpu_shared = true;
    if (n >= 9 && n < 12) busy_process(attempt);
  });
  EXPECT_THAT(outcome.causes, IsEmpty());
  EXPECT_THAT(outcome.figures_us, Each(Lt(511)));
  EXPECT_EQ(outcome.retakes, 4);
  EXPECT_THAT(outcome.remarks, ElementsAre(HasSubstr("3 disturbed repetitions left out"),
                                           HasSubstr("had the GPU too")));
}

TEST_P(Machines, AnAmdDesktopChargesItsTerminalForOurWorkAndHidesAComputeJob) {
  const Machine desktop = [](Attempt& attempt, std::size_t) {
    attempt.conditions.gpu_shared = true;
  };
  EXPECT_THAT(run(desktop).causes, IsEmpty());
  const Outcome with_job = run([](Attempt& attempt, std::size_t n) {
    if (n >= kCases * GetParam() / 3) slow_gpu(attempt, 1.8);
  });
  EXPECT_GE(with_job.causes.size(), kCases * 2 / 3);
  EXPECT_THAT(with_job.causes, Each("the GPU slowed down"));
  EXPECT_THAT(with_job.remarks, Contains(HasSubstr("and run again")));
}

TEST_P(Machines, WhatLastsFromTheStartNeedsNoBetterReading) {
  const auto causes = [](const std::function<void(Attempt&)>& change) {
    return run([&](Attempt& attempt, std::size_t) { change(attempt); }).causes;
  };
  const std::vector<std::string> shared(kCases, "another process used the GPU");
  EXPECT_EQ(causes(busy_process), shared);
  EXPECT_EQ(causes([](Attempt& one) { one.conditions.gpu_full = true; }), shared);
  EXPECT_EQ(causes([](Attempt& one) { one.conditions.cpus_shared = true; }),
            std::vector<std::string>(kCases, "other processes took the CPUs"));
  EXPECT_THAT(causes([](Attempt& one) { one.yardstick.wait_us = 2000; }), IsEmpty())
      << "a GPU that is merely slow to answer";
}

TEST(Disturbances, AGpuThatHeatsUpIsThrottled) {
  const Outcome outcome = run_on([](Attempt& attempt, std::size_t n) {
    report(attempt, {"power"});
    if (n < kCases) return;
    report(attempt, {"power", "thermal"});
    slow_gpu(attempt, 1.4);
  });
  EXPECT_EQ(outcome.causes, std::vector<std::string>(kCases, "the GPU was throttled"));
}

TEST(Disturbances, ASlowHostSpoilsOnlyTheCasesThatSuffer) {
  const Outcome outcome = run_on([](Attempt& attempt, std::size_t n) {
    if (n < kCases) return;
    attempt.yardstick.host_us *= 2;
    if (attempt.of_case < 4) attempt.figure_us *= 1.3;
  });
  EXPECT_EQ(outcome.causes, std::vector<std::string>(4, "the host slowed down"));
}

TEST(Disturbances, UnderALoadTheCostMustNotSufferEither) {
  const Outcome outcome = run_on([](Attempt& attempt, std::size_t n) {
    attempt.cost_us = n < kCases ? 340 : 480;
    if (n >= kCases) attempt.yardstick.gpu_us *= 1.4;
  });
  EXPECT_EQ(outcome.causes.size(), kCases);
}

TEST(Disturbances, OneOddReadingChangesNothing) {
  for (const double times : {0.3, 10.0}) {
    const Outcome outcome = run_on([&](Attempt& attempt, std::size_t n) {
      if (n == 20) attempt.yardstick.gpu_us *= times;
    });
    EXPECT_THAT(outcome.causes, IsEmpty());
    EXPECT_EQ(outcome.retakes, 0);
  }
}

CaseRecord judged(const std::vector<Conditions>& repetitions,
                  const std::vector<Conditions>& limits = {},
                  const std::vector<std::string>& flags = {"noisy", "suspect"}) {
  std::vector<Attempt> attempts;
  attempts.reserve(repetitions.size());
  for (const Conditions& seen : repetitions)
    attempts.push_back({.figure_us = seen.cpus_shared ? 900.0 : 500.0, .conditions = seen});
  CaseRecord record;
  record.flags = flags;
  Disturbances(attempts, limits, 3).apply(0, record);
  return record;
}

TEST(Disturbances, TakeThePlaceOfSuspicion) {
  const Conditions busy{.cpus_shared = true};
  EXPECT_THAT(judged({busy, {}, {}}).flags, ElementsAre("noisy", "suspect"));
  EXPECT_THAT(judged({busy, busy, {}}).flags, ElementsAre("noisy", "disturbed"));
  EXPECT_EQ(judged({{}}, {{}, busy}).disturbance,
            "other processes took the CPUs while the limits were measured");
  EXPECT_THAT(judged({{}}, {busy}, {}).flags, IsEmpty());
}

TEST(Disturbances, TheWorstStateIsRecorded) {
  const CaseRecord record = judged({{.gpus = {{1980, 2600, 61, {"power"}}}},
                                    {.gpus = {{1700, {}, 55, {"thermal", "power"}}, {}}}});
  EXPECT_EQ(record.gpu_clock_mhz, 1700);
  EXPECT_EQ(record.gpu_memory_clock_mhz, 2600);
  EXPECT_EQ(record.gpu_temperature_c, 61);
  EXPECT_THAT(record.throttle_reasons, ElementsAre("power", "thermal"));
}

}  // namespace
}  // namespace glclbench
