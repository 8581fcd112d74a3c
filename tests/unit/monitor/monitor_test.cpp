#include "bench/measuring/monitor/monitor.hpp"

#include <gmock/gmock.h>

namespace glclbench {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Clients = std::vector<GpuClient>;

// Above any real process id.
constexpr int kWorker = 5'000'001, kOther = 5'000'002, kOnHost = 5'000'003;

struct ScriptedGpu final : GpuSensor {
  GpuState state() override { return now; }
  Clients clients() override { return listed; }
  std::optional<double> utilisation() override {
    return utilisations[std::min(looks++, utilisations.size() - 1)];
  }

  GpuState now;
  Clients listed;
  std::vector<double> utilisations = {0};
  std::size_t looks = 0;
};

Conditions observed(const Clients& before, const Clients& after,
                    const std::vector<double>& utilisations = {0}, const GpuState& state = {}) {
  auto* gpu = new ScriptedGpu;
  std::vector<std::unique_ptr<GpuSensor>> sensors;
  sensors.emplace_back(gpu);
  gpu->listed = before;
  gpu->utilisations = utilisations;
  Monitor monitor(std::move(sensors));
  gpu->listed = after;
  gpu->now = state;
  return monitor.observe(kWorker);
}

TEST(Monitor, OurWorkerIsNoDisturbanceUnderAnyId) {
  for (const int pid : {kWorker, kOnHost, 0}) {
    for (const bool computes : {true, false}) {
      EXPECT_FALSE(observed({}, {{pid, computes, 0.9}}).gpu_shared);
    }
  }
  EXPECT_FALSE(observed({}, {}).gpu_shared);
}

TEST(Monitor, NorIsTheLastWorkerOrItsWork) {
  EXPECT_FALSE(observed({{kOther, true}}, {{kWorker, true, 1}}, {0.9, 0.4, 0}).gpu_shared);
}

TEST(Monitor, AProcessThatWasThereCountsOnlyIfItWorks) {
  for (const int pid : {kWorker, kOnHost}) {
    EXPECT_FALSE(observed({{kOther, true}}, {{kOther, true}, {pid, true, 1}}).gpu_shared);
    EXPECT_TRUE(observed({{kOther, true}}, {{kOther, true, 0.4}, {pid, true}}).gpu_shared);
    EXPECT_TRUE(observed({{kOther}}, {{kOther, false, 0.4}, {pid, true}}).gpu_shared);
  }
}

TEST(Monitor, AComputeProcessThatArrivesCounts) {
  EXPECT_TRUE(observed({}, {{kOther, true}, {kWorker, false}}).gpu_shared);
  EXPECT_TRUE(observed({}, {{kOther, true}, {kOnHost, true}}).gpu_shared);
  EXPECT_TRUE(observed({}, {{0, true}, {0, true}}).gpu_shared);
  EXPECT_FALSE(observed({{0, true}}, {{0, true}, {0, true}}).gpu_shared);
  EXPECT_FALSE(observed({}, {{kOther, false}, {kWorker, true}}).gpu_shared);
}

TEST(Monitor, AHiddenProcessShowsInTheUtilisation) {
  EXPECT_TRUE(observed({}, {}, {0.3}).gpu_shared);
  EXPECT_FALSE(observed({{kOther}}, {{kOther}}, {0.3}).gpu_shared) << "a desktop takes that much";
}

TEST(Monitor, APowerCapCountsOnlyIfItCostsClock) {
  EXPECT_FALSE(observed({}, {}, {0}, {345, 1980}).throttled);
  EXPECT_FALSE(observed({}, {}, {0}, {1900, 1980, {}, {}, {"power"}}).throttled);
  EXPECT_TRUE(observed({}, {}, {0}, {1400, 1980, {}, {}, {"power"}}).throttled);
  EXPECT_TRUE(observed({}, {}, {0}, {.throttle_reasons = {"thermal"}}).throttled);
}

TEST(Monitor, CpusAreSharedIfOthersUseThemAndTheWorkerWaits) {
  const auto second_with = [](int cpus, double idle_s, double own_s, double waited_s) {
    return cpus_were_shared({10, cpus, 50, 7, {{1, 3}, {2, 99}}},
                            {11, cpus, 50 + idle_s, 7 + own_s, {{1, 3 + waited_s}}});
  };
  EXPECT_TRUE(second_with(2, 0, 0.4, 1.5)) << "a load of 8";
  EXPECT_TRUE(second_with(2, 0.1, 0.9, 0.8)) << "a second run";
  EXPECT_FALSE(second_with(2, 0.1, 1.85, 5)) << "a software driver's own threads";
  EXPECT_FALSE(second_with(16, 7, 1, 0.01)) << "enough CPUs for all";
  EXPECT_FALSE(second_with(0, 0, 1, 5)) << "no counters";
}

TEST(Monitor, WhereWaitingIsUnknownCpusAreSharedIfOthersLeaveNoneIdle) {
  const auto second_with = [](int cpus, double idle_s, double own_s) {
    return cpus_were_shared({10, cpus, 50, 7, {}, false},
                            {11, cpus, 50 + idle_s, 7 + own_s, {}, false});
  };
  EXPECT_TRUE(second_with(2, 0, 0.4)) << "a load of 8";
  EXPECT_FALSE(second_with(2, 0, 1.9)) << "a software driver's own threads";
  EXPECT_FALSE(second_with(16, 7, 1)) << "enough CPUs for all";
}

CaseRecord judged(const std::vector<Conditions>& repetitions,
                  const std::vector<Conditions>& limits = {},
                  const std::vector<std::string>& flags = {"noisy", "suspect"}) {
  CaseRecord record;
  record.flags = flags;
  apply_conditions(record, repetitions, limits);
  return record;
}

TEST(Disturbances, TakeThePlaceOfSuspicion) {
  const Conditions busy{.cpus_shared = true};
  EXPECT_THAT(judged({}).flags, ElementsAre("noisy", "suspect"));
  EXPECT_THAT(judged({busy, {}, {}}).flags, ElementsAre("noisy", "suspect"));
  EXPECT_THAT(judged({busy, busy, {}}).flags, ElementsAre("noisy", "disturbed"));
  EXPECT_EQ(judged({{.gpu_shared = true}, {}, {}}).disturbance, "another process used the GPU");
  EXPECT_EQ(judged({{}}, {{}, busy}).disturbance,
            "other processes took the CPUs while the limits were measured");
  EXPECT_THAT(judged({{}}, {busy}, {}).flags, IsEmpty());
}

TEST(Disturbances, TheWorstStateIsRecorded) {
  const CaseRecord record = judged({{.gpus = {{1980, {}, 2600, 61, {"power"}}}},
                                    {.gpus = {{1700, {}, {}, 55, {"thermal", "power"}}, {}}}});
  EXPECT_EQ(record.gpu_clock_mhz, 1700);
  EXPECT_EQ(record.gpu_memory_clock_mhz, 2600);
  EXPECT_EQ(record.gpu_temperature_c, 61);
  EXPECT_THAT(record.throttle_reasons, ElementsAre("power", "thermal"));
}

}  // namespace
}  // namespace glclbench
