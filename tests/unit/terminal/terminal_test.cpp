#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "bench/presenting/terminal/progress.hpp"
#include "bench/presenting/terminal/summary.hpp"
#include "tests/unit/analysis/made_up.hpp"

namespace glclbench {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string plain_summary(const Results& results) { return summary_text(results, {}, {}); }

TEST(Summary, RanksTheStrategiesAndEndsWithTheAnswer) {
  Results results = run_of({timed("pbo-write", 1000, 2000), timed("shared-image", 1000, 500),
                            timed("gl-compute", 1000, 50)});
  results.cases[1].limit_us = 450;
  results.cases[0].flags = {"noisy", "suspect"};
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("1000×1000  abs-diff, rgba8, latency\n"
                              "  strategy      median µs   p05–p95 µs  GB/s  ratio  limit\n"
                              "  gl-compute         50.0    45.0–60.0  80.0  0.10×\n"
                              "  shared-image        500      450–600  8.00  1.00×    90%\n"
                              "  pbo-write         2,000  1,800–2,400  2.00  4.00×         ~!\n"));
  EXPECT_THAT(text, HasSubstr("~ noisy"));
  EXPECT_THAT(text, Not(HasSubstr("drifting")));
  EXPECT_THAT(text, HasSubstr("500 µs        10.0× slower  4.00× faster than pbo-write\n"));
  EXPECT_THAT(text, EndsWith("--preset vsync.\n"));
}

TEST(Summary, ThroughputAddsFramesRenderingAndTheAnswersTime) {
  CaseRecord record = timed("a", 1000, 500);
  record.mode = "throughput";
  record.depth = 3;
  record.render_us = 20;
  record.answer_us = 990;
  EXPECT_THAT(
      plain_summary(run_of({record})),
      HasSubstr("throughput at depth 3\n"
                "  strategy  median µs  p05–p95 µs  GB/s  ratio    fps  render µs  answer µs\n"
                "  a               500     450–600  8.00  1.00×  2,000       20.0        990\n"));
}

TEST(Summary, GivesAnUnsupportedReasonOnceAndSaysWhereItApplies) {
  Results results = run_of({timed("c", 1, 5), untimed("c", 2, Status::kUnsupported, "too large")});
  for (const int side : {1, 2}) {
    for (const char* strategy : {"a", "b"}) {
      results.cases.push_back(untimed(strategy, side, Status::kUnsupported, "no sharing"));
    }
  }
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("Unsupported\n  a and b\n      no sharing\n"
                              "  c (2×2)\n      too large\n"));
  EXPECT_EQ(text.find("no sharing"), text.rfind("no sharing"));
}

TEST(Summary, AFailureKeepsItsCommandOnOneLine) {
  CaseRecord failed = untimed("a", 8, Status::kCrashed, "SIGSEGV in acquire");
  failed.command = "glclbench --label '" + std::string(100, 'x') + " y'";
  const std::string text =
      plain_summary(run_of({failed, untimed("b", 8, Status::kInterrupted, "")}));
  EXPECT_THAT(text, HasSubstr("a/8\n      crashed: SIGSEGV in acquire\n"));
  EXPECT_THAT(text, HasSubstr(*failed.command + "\n"));
  EXPECT_THAT(text, HasSubstr("Interrupted: 1 of 2 cases"));
  EXPECT_THAT(text, EndsWith("Nothing was measured.\n"));
}

TEST(Summary, SaysWhatTheTimesAreNot) {
  Results results = run_of({timed("a", 8, 5), on_second_device(timed("a", 8, 9))});
  EXPECT_THAT(plain_summary(results), HasSubstr("latency on GL 0 (egl) → CL 1, cross-device\n"));
  EXPECT_THAT(plain_summary(results), Not(HasSubstr("No GPU")));
  for (DeviceRecord& device : results.devices) device.software = true;
  results.cases[0].emulated = true;
  EXPECT_THAT(plain_summary(results), HasSubstr("No GPU was measured"));
  EXPECT_THAT(plain_summary(results), HasSubstr("This run is emulated"));
}

TEST(Summary, ShowsLimitsAtTheLargestSizeFitsAndWarnings) {
  Results results = run_of({timed("a", 1, 5), timed("a", 2, 6)});
  results.limits = {limit_at("pinned_upload", 1, 1, 10), limit_at("pinned_upload", 2, 2, 40)};
  results.limits[1].gb_per_s = 50;
  results.fits = {{{"a", "abs-diff", "rgba8"}, 0, 3, 520, 1.44, 1.04, 0.68, true}};
  results.context.warnings = {"a release call crashed"};
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("host to device  pinned 40.0 µs (50.0 GB/s)\n"));
  EXPECT_THAT(text, HasSubstr("520   1.44          1.04        0.68  yes\n"));
  EXPECT_THAT(text, HasSubstr("  - a release call crashed\n"));
}

TEST(Summary, OutsideTextCannotSendControlCodes) {
  const std::string bad = "\x1b[2J\r\a";
  Results results = run_of({timed(bad, 8, 5), untimed(bad, 9, Status::kError, bad),
                            untimed(bad, 10, Status::kUnsupported, bad)});
  for (CaseRecord& record : results.cases) {
    record.workload = record.format = record.mode = record.gl_context = bad;
    record.command = bad;
    record.flags = {bad};
  }
  results.devices[0] = {"gl", 0, bad, bad, bad, bad, bad, bad};
  results.context.label = results.context.glclbench_version = bad;
  results.context.warnings = {bad};
  results.context.inputs = {{bad, bad, bad}};
  EXPECT_EQ(summary_text(results, 100, {}).find_first_of("\x1b\r\a"), std::string::npos);
  EXPECT_THAT(summary_text(results, 100, {.colour = true}), HasSubstr("\x1b[1m"));
}

TEST(Summary, WithARenderTimeItRanksByCost) {
  Results results = run_of({costing("a", 8, 300), costing("b", 8, -2)});
  results.cases[0].detour = "an integer view";
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("  strategy  cost µs  median µs   p05–p95 µs  fps\n"
                              "  b           -2.00      5,002  4,502–6,002  200\n"
                              "  a             300      4,700  4,230–5,640  213  detour\n"));
  EXPECT_THAT(text, HasSubstr("Detours\n  a\n      an integer view\n"));
}

TEST(Summary, SaysWhenAPacedWinnerIsLateAlsoAmongManySeries) {
  Results results = run_of({});
  for (const double fps : {30, 60, 90, 120}) {
    CaseRecord& record = results.cases.emplace_back(costing("a", 8, 300));
    record.mode = "paced";
    record.fps = fps;
    record.held_us = 21;
    record.late_share = fps == 120 ? 0.001 : 0;
  }
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("time   answer     held"));
  EXPECT_THAT(text, HasSubstr("Answers after the next tick: 1% of a's at 8×8."));
}

TEST(Summary, NamesTheWinnersExampleUnlessTheRunWasDisturbed) {
  Results results = run_of({timed("a", 8, 5), timed("b", 8, 9)});
  results.strategies = {{.name = "a", .example = "a"}, {.name = "b", .example = "b"}};
  EXPECT_THAT(plain_summary(results), HasSubstr("glclbench example a\n"));
  EXPECT_THAT(plain_summary(results), Not(HasSubstr("example b")));
  for (CaseRecord& record : results.cases) record = disturbed(record);
  const std::string text = plain_summary(results);
  EXPECT_THAT(text, HasSubstr("Disturbed\n  every strategy\n      another process used the GPU\n"));
  EXPECT_THAT(text, HasSubstr("No winner"));
  EXPECT_THAT(text, Not(HasSubstr("glclbench example")));
}

TEST(Summary, AnImpossibleCombinationAndARepeatedFailureAreSaidOnce) {
  Results results = run_of({});
  for (const char* strategy : {"a", "b", "c"}) {
    results.cases.push_back(untimed(strategy, 8, Status::kUnsupported, "GL has none"));
    results.cases.back().texture = "3d";
    results.cases.push_back(on_second_device(results.cases.back()));
    results.cases.push_back(untimed(strategy, 8, Status::kTimeout, "it hung"));
    results.cases.push_back(on_second_device(timed(strategy, 8, 1)));
  }
  const std::string text = plain_summary(results);
  EXPECT_THAT(
      text,
      HasSubstr("Unsupported\n  every strategy (3d)\n      GL has none\n\n"
                "Failed\n  every strategy (2d) on GL 0 (egl) → CL 0\n      timeout: it hung\n\n"));
}

TEST(Summary, GivesTheWorkloadsAnswerForTheUsersImagesOrKernel) {
  Results results = run_of({timed("a", 8, 5)});
  CaseRecord& record = results.cases[0];
  record.answer = {8460288000, 255, 31};
  EXPECT_THAT(plain_summary(results), Not(HasSubstr("8460288000")));
  record.input = "abcd";
  EXPECT_THAT(plain_summary(results),
              HasSubstr("  abs-diff: changed 31, sum 8460288000, max 255\n"));
  record.answer = {.changed = 2, .box = BoxRecord{1, 2, 3, 4}};
  EXPECT_THAT(plain_summary(results),
              HasSubstr("changed 2, within the box from (1, 2) to (3, 4)\n"));
  record.input.reset();
  record.kernel = "abcd";
  record.answer = {.sum = 77};
  EXPECT_THAT(plain_summary(results), HasSubstr("the sum of the stored values is 77\n"));
}

TEST(Summary, ExplainsALimitOverAHundredPercentOnlyWhereThereIsOne) {
  Results results = run_of({timed("a", 8, 100)});
  results.cases[0].limit_us = 100.4;
  EXPECT_THAT(plain_summary(results), Not(HasSubstr("*")));
  results.cases[0].limit_us = 103;
  EXPECT_THAT(plain_summary(results), HasSubstr("*103%"));
  EXPECT_THAT(plain_summary(results), HasSubstr("* over 100%: "));
}

TEST(Summary, NamesTheSwitchAmongTheWinnersStagesOnOneGpuOnly) {
  Results results = run_of({timed("a", 8, 350)});
  results.limits = {limit_at("switch", 8, 8, 333)};
  const auto text = [&](double waiting_us) {
    results.cases[0].stages_us = {{"acquire", {}}, {"kernel", 8}, {"waiting", waiting_us}};
    return summary_text(results, {}, {.columns = 300});
  };
  EXPECT_THAT(text(342), HasSubstr("switching the GPU to OpenCL and back 333 µs, other waiting "
                                   "9.00 µs and kernel 8.00 µs.\n"));
  EXPECT_THAT(text(320), HasSubstr("and back 320 µs and kernel 8.00 µs.\n"));
  EXPECT_THAT(text(100), HasSubstr("waiting 100 µs and kernel 8.00 µs; these include switching"));
  results.devices[1].software = true;
  EXPECT_THAT(text(342), HasSubstr("traced alone: waiting 342 µs and kernel 8.00 µs.\n"));
}

TEST(Summary, InBriefItStillTellsOfFailuresAndDisturbances) {
  Results results = run_of({timed("a", 8, 5), untimed("b", 8, Status::kCrashed, "SIGSEGV"),
                            disturbed(timed("a", 9, 5))});
  results.context.warnings = {"one", "two", "three"};
  const std::string text = summary_text(results, {}, {}, Detail::kBrief);
  EXPECT_THAT(text, HasSubstr("1 of 3 cases failed: b (crashed)"));
  EXPECT_THAT(text, HasSubstr("1 of 3 cases disturbed: another process used the GPU\n"
                              "  - one\n  - and 2 more"));
  EXPECT_THAT(text, Not(HasSubstr("p05")));
}

TEST(Summary, FitsInAHundredColumns) {
  Results results = run_of({});
  for (int i = 0; i < 10; ++i) {
    CaseRecord record = timed("long-strategy-" + std::to_string(i), 4096, 250'000);
    record.mode = "throughput";
    record.limit_us = record.render_us = record.added_latency_us = 250'000;
    record.flags = {"noisy", "drifting", "suspect"};
    results.cases.push_back(record);
  }
  results.cases.push_back(timed("gl-compute", 4096, 100));
  results.cases.back().mode = "throughput";
  std::istringstream lines(summary_text(results, 1000, {}));
  std::size_t widest = 0;
  for (std::string line; std::getline(lines, line);) widest = std::max(widest, columns_of(line));
  EXPECT_GT(widest, 80);
  EXPECT_LE(widest, 100);
}

TEST(Progress, DrawsABarWithTheTimeLeft) {
  ProgressText text;
  EXPECT_EQ(text.update(0.25, "a long name", 10, 41), "\r[##--------]  25%  30 s left  a long nam");
  EXPECT_EQ(text.update(0.26, "too soon", 10.05, 41), "");
  EXPECT_THAT(text.update(0.5, "a", 90, 80), HasSubstr(" 50%  1 min 30 s left  a"));
}

TEST(Progress, NeverReachesTheLastColumn) {
  for (std::size_t columns = 2; columns < 120; ++columns) {
    const std::string bar = ProgressText().update(1, "1920×1080 显卡\n", 5, columns);
    EXPECT_EQ(columns_of(bar.substr(1)), columns - 1);
    EXPECT_THAT(bar, Not(HasSubstr("\n")));
  }
}

TEST(Progress, AMessageGoesAboveTheBar) {
  ProgressText text;
  EXPECT_EQ(text.update(NAN, "", 0, 9), "\r[--]   0");
  EXPECT_EQ(text.message("note"), "\r        \rnote\n[--]   0");
  EXPECT_EQ(text.finish(), "\r        \r");
  EXPECT_EQ(text.message("after"), "after\n");
}

TEST(Progress, PipedItWritesAPlainLineEveryTenth) {
  ProgressText text;
  std::string all;
  for (int i = 0; i <= 1000; ++i) all += text.update(i / 1000.0, "case", i * 0.125, std::nullopt);
  all += text.finish();
  EXPECT_EQ(std::count(all.begin(), all.end(), '\n'), 11);
  EXPECT_EQ(all.find_first_of("\r\x1b"), std::string::npos);
  EXPECT_THAT(all, HasSubstr(" 50%, 1 min 03 s left  case\n"));
}

}  // namespace
}  // namespace glclbench
