// The least time of each kind of route, from limits whose sums can be told apart.
#include "bench/measuring/run/bounds.hpp"

#include <gmock/gmock.h>

#include <map>

namespace glclbench {
namespace {

using enum Limit;

// Half a dispatch, 10 µs, comes off each transfer, copy and kernel.
std::optional<double> made_up_limit(Limit limit) {
  const std::map<Limit, double> times = {
      {kPinnedDownload, 410}, {kPinnedUpload, 310}, {kPinnedBothWays, 460}, {kPboReadback, 510},
      {kDeviceCopy, 40},      {kKernelBuffer, 50},  {kKernelImage, 60},     {kKernelGl, 80},
      {kGlDispatch, 20},      {kSwitch, 340},       {kFloor, 390},          {kAcquireRelease, 500},
      {kDirectReadback, 3}};
  return times.contains(limit) ? std::optional(times.at(limit)) : std::nullopt;
}

CaseRecord bounded(const Case& wanted, double median_us = 1e6, bool unified_memory = false) {
  CaseRecord record;
  static_cast<Case&>(record) = wanted;
  record.uses_opencl = wanted.strategy != "gl-compute";
  record.median_us = median_us;
  if (wanted.throughput()) record.render_us = 50 + wanted.render_time_us.value_or(0);
  if (record.render_us) record.cost_us = median_us - *record.render_us;
  const DevicePair pair{.cl = {0}, .drivers = {.cl = {{.unified_memory = unified_memory}}}};
  apply_bound(record, strategy_named(wanted.strategy), pair, made_up_limit);
  return record;
}

std::optional<double> bound_of(const Case& wanted) { return bounded(wanted).limit_us; }

Case in_flight(const char* strategy, int depth, std::optional<double> render_time_us = {}) {
  return {
      .strategy = strategy, .mode = "throughput", .depth = depth, .render_time_us = render_time_us};
}

TEST(Bounds, OnTheDeviceStepsComeInTurn) {
  EXPECT_EQ(bound_of({"gl-compute"}), 20 + 20 + 70);
  EXPECT_EQ(bound_of({"external-memory"}), 340 + 40);
  EXPECT_EQ(bound_of({"external-buffer"}), 30 + 340 + 40);
  EXPECT_EQ(bound_of({"shared-image"}), 500 + 50);
  EXPECT_EQ(bound_of({"shared-buffer"}), 30 + 500 + 40);
}

TEST(Bounds, TransfersHideTheSwitchToOpenClButNotTheOneBack) {
  EXPECT_EQ(bound_of({"mapped-pbo"}), 400 + 300 + 170 + 40);
  EXPECT_EQ(bound_of({"striped"}), 450 + 170 + 40);
}

TEST(Bounds, TheTripBackDoublesCopiesButNotTheHandOver) {
  const auto and_back = [](const char* strategy) {
    return bound_of({.strategy = strategy, .direction = "round-trip"});
  };
  EXPECT_EQ(and_back("shared-image"), 500 + 50);
  EXPECT_EQ(and_back("shared-buffer"), 2 * 30 + 500 + 40);
  EXPECT_EQ(and_back("mapped-pbo"), 400 + 3 * 300 + 170 + 40);
}

TEST(Bounds, InFlightTheBusierOfBusAndDeviceDecides) {
  EXPECT_EQ(bound_of(in_flight("mapped-pbo", 3)), 400);
  EXPECT_EQ(bound_of(in_flight("mapped-pbo", 3, 4000)), 4050 + 40 + 300);
  EXPECT_EQ(bound_of(in_flight("gl-compute", 3)), 50 + 70);
}

TEST(Bounds, FramesInFlightShareASwitchUnlessEachIsAcquired) {
  EXPECT_EQ(bound_of(in_flight("external-memory", 3)), 50 + 40 + 300 / 3);
  EXPECT_EQ(bound_of(in_flight("shared-image", 3)), 50 + 50 + 300);
}

TEST(Bounds, OnlyTheFramesOfOneTimeSliceShareASwitch) {
  EXPECT_EQ(bound_of(in_flight("external-memory", 3, 1000)), 1050 + 40 + 300 / 2);
  EXPECT_EQ(bound_of(in_flight("external-memory", 3, 4000)), 4050 + 40 + 300);
}

TEST(Bounds, ACostUnderTheGpusSwitchesIsSuspect) {
  const Case busy = in_flight("background-pbo", 2, 4000);
  EXPECT_THAT(bounded(busy, 4050 + 50).flags, testing::ElementsAre("suspect"));
  EXPECT_THAT(bounded(busy, 4050 + 225).flags, testing::ElementsAre("suspect"));
  EXPECT_THAT(bounded(busy, 4050 + 300).flags, testing::IsEmpty());
  EXPECT_THAT(bounded(in_flight("gl-compute", 2, 4000), 4050).flags, testing::IsEmpty());
}

TEST(Bounds, ADepthOfOneOverlapsNothing) {
  EXPECT_EQ(bound_of(in_flight("mapped-pbo", 1)), 50 + (400 + 300 + 170 + 40) - 2 * 20);
}

TEST(Bounds, UnifiedMemoryNeedsNoUpload) {
  EXPECT_EQ(bounded({"mapped-pbo"}, 1e6, true).limit_us, 500 + 170 + 40);
}

TEST(Bounds, ARouteThatNamesNoHandOverStillEndsWithADispatch) {
  const auto of_steps = [](std::vector<BoundTerm> steps) {
    CaseRecord record;
    record.uses_opencl = true;
    record.median_us = 1e6;
    const DevicePair pair{.cl = {0}, .drivers = {.cl = {{.unified_memory = false}}}};
    apply_bound(record, {.limit = std::move(steps)}, pair, made_up_limit);
    return record.limit_us;
  };
  EXPECT_EQ(of_steps({}), 20);
  EXPECT_EQ(of_steps({kDirectReadback}), 20);  // shorter than the half dispatch that comes off it
  EXPECT_EQ(of_steps({kKernelBuffer}), 20 + 40);
  EXPECT_EQ(of_steps({kPboReadback, kPinnedUpload}), 500 + 300 + 10);
}

TEST(Bounds, NoneWhereAStepWasNotMeasured) { EXPECT_EQ(bound_of({"pbo-write"}), std::nullopt); }

TEST(Bounds, OnlyATimeClearlyUnderThemIsSuspect) {
  EXPECT_THAT(bounded({"shared-image"}, 520).flags, testing::IsEmpty());
  EXPECT_THAT(bounded({"shared-image"}, 200).flags, testing::ElementsAre("suspect"));
}

}  // namespace
}  // namespace glclbench
