#include "bench/measuring/plan/plan.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/measuring/plan/selection.hpp"
#include "bench/measuring/run/collector.hpp"
#include "bench/measuring/run/figures.hpp"
#include "bench/measuring/run/limit_choice.hpp"
#include "bench/measuring/worker/shares.hpp"

namespace glclbench {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

DevicePair gpu_pair() {
  return {.context = "egl", .cl = {0}, .drivers = {.cl = {ClDevice{}}}, .runs_baseline = true};
}

Plan plan_for(const RunOptions& options) { return make_plan(options, {}, {gpu_pair()}); }

TEST(Plan, PresetsHaveTheirCasesAndRepetitions) {
  const auto extent = [](const char* preset) {
    const Plan plan = plan_for({.preset = preset, .axes = {{"strategy", {"readback"}}}});
    return std::pair(static_cast<int>(plan.cases.size()), plan.repetitions);
  };
  EXPECT_EQ(extent("quick"), std::pair(2, 1));
  EXPECT_EQ(extent("default"), std::pair(7, 5));
  // abs-diff on rgba8 at 1080p belongs to both halves, and runs once.
  EXPECT_EQ(extent("full"), std::pair(2 * (7 + 7 * 3 - 1), 3));
}

TEST(Plan, SoftwareStopsAt1080pUnlessAskedForMore) {
  DevicePair device_pair = gpu_pair();
  device_pair.software = true;
  const auto last_size = [&](const RunOptions& options) {
    return make_plan(options, {}, {device_pair}).cases.back().task.size();
  };
  EXPECT_EQ(last_size({}), (Size{1920, 1080}));
  EXPECT_EQ(last_size({.sizes = {{4096, 4096}}}), (Size{4096, 4096}));
}

TEST(Plan, NamesAreUniqueAndTheBaselineRunsOnce) {
  DevicePair second = gpu_pair();
  second.pair = 1;
  second.runs_baseline = false;
  const Plan plan =
      make_plan({.preset = "full", .axes = {{"depth", {"1", "3"}}}}, {}, {gpu_pair(), second});
  std::set<std::string> names;
  for (const PlannedCase& planned : plan.cases) {
    EXPECT_TRUE(names.insert(planned.record.name).second) << planned.record.name;
    EXPECT_TRUE(planned.record.uses_opencl || planned.device_pair == 0);
  }
}

TEST(Plan, HoldsTenThousandCasesAndNoMore) {
  RunOptions options{.axes = {{"strategy", {"readback"}}}};
  for (int width = 1; width <= 10'000; ++width) options.sizes.push_back({width, 1});
  EXPECT_EQ(plan_for(options).cases.size(), 10'000);
  options.sizes.push_back({1, 2});
  EXPECT_THROW(plan_for(options), BadInput);
}

// Two identical cards, which the two APIs list in opposite orders, and the CPU.
std::vector<Selection> on_twins(const RunOptions& options) {
  const std::vector<GlDevice> gl = {{.name = "Card", .uuid = "aaaa-1111"},
                                    {.name = "Card", .uuid = "bbbb-2222"},
                                    {.name = "llvmpipe", .software = true}};
  const std::vector<ClDevice> cl = {{.name = "Card", .uuid = "bbbb-2222"},
                                    {.name = "Card", .uuid = "aaaa-1111"},
                                    {.name = "cpu", .software = true}};
  return select_devices(options, gl, cl);
}

auto pairs(int gl, const std::vector<int>& cl) {
  return testing::AllOf(testing::Field(&Selection::gl, gl), testing::Field(&Selection::cl, cl));
}

TEST(Selection, PairsIdenticalCardsByUuid) {
  EXPECT_THAT(on_twins({}), ElementsAre(pairs(0, {1})));
  EXPECT_THAT(on_twins({.gl = {"all"}}), ElementsAre(pairs(0, {1}), pairs(1, {0}), pairs(2, {2})));
  EXPECT_THAT(on_twins({.gl = {"card"}}), ElementsAre(pairs(0, {1}), pairs(1, {0})));
  EXPECT_THAT(on_twins({.cl = {"GPU-BBBB-2222"}}), ElementsAre(pairs(1, {0})));
}

TEST(Selection, KeepsTheGpuForGlWhenOpenClIsOnTheCpu) {
  EXPECT_THAT(on_twins({.cl = {"cpu"}}), ElementsAre(pairs(0, {2})));
}

TEST(Selection, RefusesWhatIsNotThere) {
  EXPECT_THROW(on_twins({.gl = {"3"}}), BadInput);
  EXPECT_THROW(on_twins({.cl = {"voodoo"}}), BadInput);
  EXPECT_THROW(on_twins({.cl = {"cpu"}, .split = Split{}}), BadInput);
}

TEST(Rows, FollowTheWeightsInWholeTiles) {
  EXPECT_THAT(rows_by_weight(1080, std::array{3.0, 1.0}), ElementsAre(816, 264));
  EXPECT_THAT(rows_by_weight(64, std::array{1e6, 1e-6}), ElementsAre(48, 16));
  for (int height = 1; height < 200; ++height) {
    std::vector<int> rows = rows_by_weight(height, std::array{1.0, 5.0, 2.5});
    EXPECT_EQ(std::accumulate(rows.begin(), rows.end(), 0), height);
    std::erase(rows, 0);
    rows.pop_back();
    for (const int count : rows) EXPECT_TRUE(count > 0 && count % kTile == 0) << height;
  }
}

Reply measured(double time_us) {
  Reply reply;
  reply.repetition.samples_us = {time_us, time_us};
  reply.repetition.figure_us = time_us;
  return reply;
}

CaseRecord with_limits(const char* strategy, const char* mode, const std::vector<Reply>& replies) {
  const RunOptions options{.axes = {{"strategy", {strategy}}, {"mode", {mode}}, {"depth", {"3"}}},
                           .sizes = {{64, 64}}};
  const Plan plan = plan_for(options);
  Collector collector(plan, {});
  for (const Reply& reply : replies) collector.add_case(0, reply);
  const std::map<std::string, double> limits = {
      {"pinned_download", 400}, {"pinned_upload", 300}, {"pinned_both_ways", 450},
      {"floor", 100},           {"kernel_buffer", 20},  {"render", 50},
      {"switch", 80},           {"gl_dispatch", 0}};
  for (const auto& [kind, time_us] : limits) {
    const LimitRecord which =
        limit_record(limit_named(kind).value(), plan.device_pairs[0], plan.cases[0].task);
    collector.add_limit(which, {.median_us = 3 * time_us, .p05_us = time_us});
    collector.add_limit(which, {.median_us = 2 * time_us, .p05_us = 1.5 * time_us});
  }
  return collector.results().cases.front();
}

TEST(Collector, BoundsACaseByTheLowEndOfTheLimitsThatFitIt) {
  EXPECT_EQ(with_limits("mapped-pbo", "throughput", {measured(900)}).limit_us, 400);
  EXPECT_EQ(with_limits("pbo-write", "latency", {measured(900)}).limit_us, std::nullopt);
}

TEST(Collector, NamesEveryWayThatARepetitionKept) {
  const auto kept = [](const char* way) {
    Reply reply = measured(900);
    reply.repetition.tuned = way;
    return reply;
  };
  EXPECT_EQ(
      with_limits("striped", "latency", {kept("shader"), kept("readback"), kept("shader")}).tuned,
      "readback,shader");
  EXPECT_EQ(with_limits("mapped-pbo", "latency", {measured(900)}).tuned, std::nullopt);
}

TEST(Collector, ALaterFailureTakesTheFiguresAway) {
  const CaseRecord record =
      with_limits("mapped-pbo", "latency", {measured(900), {Status::kMismatch, "frame 3"}});
  EXPECT_EQ(record.status, Status::kMismatch);
  EXPECT_FALSE(record.median_us || record.limit_us || record.answer);
  EXPECT_TRUE(record.command);
}

// A repetition of 60 samples for each start, which rise by `step_us`.
CaseRecord figures(const std::vector<double>& starts_us, double step_us = 0) {
  std::vector<Repetition> repetitions;
  for (const double start_us : starts_us) {
    Repetition& repetition = repetitions.emplace_back();
    for (int i = 0; i < 60; ++i) repetition.samples_us.push_back(start_us + i * step_us);
    repetition.figure_us = repetition.samples_us[30];
  }
  CaseRecord record;
  record.frame_bytes = 1'000'000;
  fill_figures(record, repetitions);
  return record;
}

TEST(Figures, AreTheMedianOfTheRepetitionsWithBoundedSamples) {
  const CaseRecord record = figures({101, 99, 100});
  EXPECT_EQ(record.median_us, 100);
  EXPECT_EQ(record.gb_per_s, 10);
  EXPECT_EQ(record.sample_count, 180);
  EXPECT_EQ(record.samples_us.size(), kMaxStoredSamples);
  EXPECT_THAT(record.flags, IsEmpty());
}

std::vector<std::string> flags_under_load(double render_us, const std::vector<double>& costs_us,
                                          double doubt_us = 0) {
  std::vector<Repetition> repetitions;
  for (const double cost_us : costs_us) {
    Repetition& repetition = repetitions.emplace_back(measured(render_us + cost_us).repetition);
    repetition.doubt_us = doubt_us;
    repetition.cost_us = cost_us;
    repetition.render_us = render_us;
  }
  CaseRecord record;
  record.mode = "throughput";
  record.render_time_us = 4000;
  fill_figures(record, repetitions);
  return record.flags;
}

TEST(Figures, UnderALoadFlagTheCostsNoiseAndAMissedRenderTime) {
  EXPECT_THAT(flags_under_load(3970, {340, 350, 345}, 15), IsEmpty());
  EXPECT_THAT(flags_under_load(3970, {240, 350, 345}), ElementsAre("noisy"));
  EXPECT_THAT(flags_under_load(3970, {3690, 4000, 4020}), ElementsAre("noisy"));
  EXPECT_THAT(flags_under_load(3970, {345}, 40), ElementsAre("noisy"));
  EXPECT_THAT(flags_under_load(5000, {345}), ElementsAre("uncalibrated"));
  EXPECT_THAT(flags_under_load(3000, {345}), ElementsAre("uncalibrated"));
}

TEST(Figures, NameTheOrderingRuleOfMostRepetitions) {
  std::vector<Repetition> repetitions(3, measured(900).repetition);
  repetitions[0].sync = "semaphore";
  repetitions[1].sync = repetitions[2].sync = "fence";
  CaseRecord record;
  fill_figures(record, repetitions);
  EXPECT_EQ(record.sync, "fence");
}

TEST(Figures, FlagScatterAndDrift) {
  EXPECT_THAT(figures({100, 150, 70}).flags, ElementsAre("noisy"));
  EXPECT_THAT(figures({100, 100, 100}, 0.5).flags, Contains("drifting"));
  EXPECT_THAT(figures({100, 100, 100}, 0.01).flags, Not(Contains("drifting")));
}

}  // namespace
}  // namespace glclbench
