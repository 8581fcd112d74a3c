// From options to cases, and from replies to statuses and reasons.
#include <gmock/gmock.h>

#include "bench/base/exit_code.hpp"
#include "bench/measuring/run/collector.hpp"
#include "bench/measuring/run/hung_contexts.hpp"

namespace glclbench {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

Plan plan_on_a_gpu(const RunOptions& options, bool software = false) {
  return make_plan(options, {}, {{.cl = {0}, .drivers = {.cl = {{}}}, .software = software}});
}

std::vector<std::string> names_in(const Plan& plan) {
  std::vector<std::string> names;
  for (const PlannedCase& planned : plan.cases) names.push_back(planned.record.name);
  return names;
}

Reply took(double time_us) {
  Reply reply;
  reply.repetition.samples_us = {time_us, time_us};
  reply.repetition.figure_us = time_us;
  return reply;
}

TEST(Presets, AppIsABusyGpuInBothDirections) {
  RunOptions options{.preset = "app"};
  options.axes["strategy"] = {"readback"};
  const std::string stem =
      "readback/abs-diff/rgba8/1280x720/throughput/depth:3/render-time:4ms/render:draw";
  EXPECT_THAT(names_in(plan_on_a_gpu(options, true)),
              ElementsAre(stem, stem + "/direction:round-trip"));
  const Plan plan = plan_on_a_gpu(options);
  EXPECT_EQ(plan.repetitions, 3);
  ASSERT_EQ(plan.cases.size(), 4U);
  EXPECT_EQ(plan.cases.front().task.size(), (Size{1920, 1080}));
  EXPECT_EQ(plan.cases.back().task.size(), (Size{3840, 2160}));
}

TEST(Presets, LeaveTheLargeSizesOutOnABoardAndSaySo) {
  const auto plan_on_a_board = [](const RunOptions& options) {
    return make_plan(options, {},
                     {{.cl = {0}, .drivers = {.cl = {{}}}, .gl_device = {.name = "Mali-G52"}}});
  };
  RunOptions options;
  EXPECT_EQ(names_in(plan_on_a_board(options)), names_in(plan_on_a_gpu(options, true)));
  EXPECT_THAT(idle_options(options, plan_on_a_board(options)),
              ElementsAre(testing::HasSubstr("a board's GPU gets the sizes")));
  options.sizes = {{4096, 4096}};
  EXPECT_EQ(plan_on_a_board(options).cases.back().task.size(), (Size{4096, 4096}));
  EXPECT_THAT(idle_options(options, plan_on_a_board(options)), ElementsAre());
}

TEST(Plan, GivesLatencyNeitherDepthNorRenderTime) {
  RunOptions options{.sizes = {{8, 8}}};
  options.axes.insert({{"strategy", {"readback"}},
                       {"render-time", {"0", "2ms"}},
                       {"mode", {"latency", "throughput"}}});
  const Plan plan = plan_on_a_gpu(options);
  EXPECT_THAT(names_in(plan), ElementsAre(EndsWith("/latency"), EndsWith("/depth:3"),
                                          EndsWith("/render-time:2ms")));
  EXPECT_EQ(plan.cases[1].task.render_time_us, std::nullopt);
  EXPECT_EQ(plan.cases[2].task.render_time_us, 2000);
  EXPECT_THAT(idle_options(options, plan), ElementsAre());
  options.axes["mode"] = {"latency"};
  options.axes["render-time"] = {"2ms"};
  EXPECT_THAT(idle_options(options, plan_on_a_gpu(options)),
              ElementsAre("--render-time has no effect without --mode throughput"));
}

std::vector<CaseRecord> outcomes(const std::vector<Reply>& replies) {
  const Plan plan = plan_on_a_gpu(
      {.axes = {{"strategy", {"shared-image", "readback", "striped"}}}, .sizes = {{8, 8}}});
  Collector collector(plan, {});
  for (std::size_t i = 0; i < replies.size(); ++i) collector.add_case(i % 3, replies[i]);
  return collector.results().cases;
}

TEST(Reasons, OfARefusalEndWithARouteThatWorked) {
  const Reply refused{Status::kUnsupported, "no sharing.", Cause::kRefused};
  EXPECT_EQ(outcomes({refused, took(9), took(5)})[0].reason, "no sharing; striped works here");
  EXPECT_EQ(outcomes({refused, took(9), {Status::kMismatch}})[0].reason,
            "no sharing; readback works here");
  EXPECT_THAT(outcomes({refused, refused, refused})[0].reason.value_or(""),
              EndsWith("; try pbo-write, which goes through host memory"));
  const Reply wordy{Status::kUnsupported, std::string(5000, 'x'), Cause::kRefused};
  const std::string reason = outcomes({wordy, took(9)})[0].reason.value_or("");
  EXPECT_THAT(reason, EndsWith("; readback works here"));
  EXPECT_EQ(reason.size(), kMaxReasonBytes);
  EXPECT_EQ(outcomes({{Status::kUnsupported, "none", Cause::kImpossible}})[0].reason, "none");
}

TEST(Reasons, ARefusalAfterASuccessIsAnError) {
  const Reply full{Status::kUnsupported, "out of memory", Cause::kOutOfMemory};
  const std::vector<CaseRecord> cases = outcomes({took(1), full, took(1), full});
  EXPECT_EQ(cases[0].status, Status::kError);
  EXPECT_TRUE(cases[0].command && !cases[0].median_us);
  EXPECT_EQ(cases[1].status, Status::kUnsupported);
}

TEST(HungContexts, CostOnlyTheRoutesThatNeedThem) {
  HungContexts hung;
  hung.note({Status::kTimeout, "in a frame"}, Route::kSharing);
  EXPECT_FALSE(hung.reply_for(Route::kSharing));
  hung.note({Status::kTimeout, "sharing", Cause::kNone, Phase::kSharingContext}, Route::kSharing);
  EXPECT_TRUE(hung.reply_for(Route::kSharing));
  EXPECT_FALSE(hung.reply_for(Route::kHost));

  hung.note(took(1), Route::kHost);
  const Reply gl{Status::kTimeout, "GL", Cause::kNone, Phase::kOpeningDrivers};
  hung.note(gl, Route::kHost);
  EXPECT_FALSE(hung.reply_for(Route::kGlOnly)) << "it had worked, and gets a second chance";
  hung.note(gl, Route::kHost);
  EXPECT_TRUE(hung.reply_for(Route::kGlOnly));
}

}  // namespace
}  // namespace glclbench
