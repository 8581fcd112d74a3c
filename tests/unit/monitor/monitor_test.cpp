#include "bench/measuring/monitor/monitor.hpp"

#include <gmock/gmock.h>

namespace glclbench {
namespace {

using Clients = std::vector<GpuClient>;

// Above any real process id.
constexpr int kWorker = 5'000'001, kOther = 5'000'002, kOnHost = 5'000'003;

struct ScriptedGpu final : GpuSensor {
  GpuState state() override { return {}; }
  Clients clients() override { return listed; }
  std::optional<double> utilisation() override {
    return utilisations[std::min(looks++, utilisations.size() - 1)];
  }

  Clients listed;
  std::vector<double> utilisations = {0};
  std::size_t looks = 0;
};

Conditions observed(const Clients& before, const Clients& after,
                    const std::vector<double>& utilisations = {0}) {
  auto* gpu = new ScriptedGpu;
  std::vector<std::unique_ptr<GpuSensor>> sensors;
  sensors.emplace_back(gpu);
  gpu->listed = before;
  gpu->utilisations = utilisations;
  Monitor monitor(std::move(sensors));
  monitor.survey();
  gpu->listed = after;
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

TEST(Monitor, AGpuIsFullOnlyIfItStaysSo) {
  EXPECT_TRUE(observed({}, {}, {1, 0.95}).gpu_full);
  EXPECT_FALSE(observed({}, {}, {1, 0.6, 1}).gpu_full);
  EXPECT_FALSE(observed({{kOther}}, {}, {1}).gpu_full) << "its user has gone";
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

}  // namespace
}  // namespace glclbench
