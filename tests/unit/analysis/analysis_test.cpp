#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "bench/results/analysis/conclusion.hpp"
#include "bench/results/analysis/fits.hpp"
#include "bench/results/analysis/limits.hpp"
#include "bench/results/analysis/wording.hpp"
#include "tests/unit/analysis/made_up.hpp"

namespace glclbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ThreeTimes = std::array<double, 3>;
using ThreeSizes = std::array<std::pair<int, int>, 3>;
constexpr ThreeSizes kWideSizes = {{{256, 256}, {1920, 1080}, {4096, 4096}}};
constexpr ThreeSizes kWholeMegabytes = {{{500, 500}, {1000, 500}, {1000, 1000}}};  // 1, 2 and 4

// One strategy, with limits like an H100's.
Results sweep(const std::string& strategy, ThreeTimes times, ThreeSizes sizes = kWideSizes) {
  Results results;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [width, height] = sizes.at(i);
    const double megabytes = 4e-6 * width * height;
    results.cases.push_back(timed(strategy, width, height, times.at(i)));
    results.limits.push_back(limit_at("kernel_buffer", width, height, 3 + 1.04 * megabytes));
    results.limits.push_back(limit_at("kernel_gl", width, height, 3 + 1.25 * megabytes));
    results.limits.push_back(limit_at("device_copy", width, height, 2 + 0.68 * megabytes));
  }
  return results;
}

FitRecord fit_of(const Results& results) { return fit_costs(results).at(0); }

Conclusion conclusion_on(std::vector<CaseRecord> cases, std::optional<double> budget_us = {}) {
  const Results results = run_of(std::move(cases));
  return conclusion_of(results, findings_of(results, budget_us).at(0));
}

TEST(Fits, RecoverAnExactLineAndTheLimitsSlopes) {
  const FitRecord fit = fit_of(sweep("a", {140, 180, 260}, kWholeMegabytes));
  EXPECT_EQ(fit.sizes, 3);
  EXPECT_NEAR(fit.fixed_us, 100, 1e-6);
  EXPECT_NEAR(fit.us_per_mb, 40, 1e-6);
  EXPECT_NEAR(fit.kernel_us_per_mb.value(), 1.04, 1e-6);
  EXPECT_NEAR(fit.copy_us_per_mb.value(), 0.68, 1e-6);
}

TEST(Fits, TellZeroCopyRoutesFromCopyingOnes) {
  EXPECT_EQ(fit_of(sweep("shared-image", {522, 529, 617})).zero_copy, true);
  EXPECT_EQ(fit_of(sweep("external-memory", {359, 371, 440})).zero_copy, true);
  EXPECT_EQ(fit_of(sweep("shared-buffer", {546, 569, 693})).zero_copy, false);
  EXPECT_EQ(fit_of(sweep("readback", {548, 2883, 32574})).zero_copy, false);
}

TEST(Fits, NeverCallARouteWithACopyingStageZeroCopy) {
  Results hidden = sweep("shared-buffer", {522, 529, 617});
  for (CaseRecord& record : hidden.cases) record.stages_us = {{"gl_copy", 10.0}};
  EXPECT_EQ(fit_of(hidden).zero_copy, false);
}

TEST(Fits, TakeTheKernelsSlopeFromTheFloor) {
  Results results = sweep("external-memory", {546, 569, 693});
  for (const CaseRecord& record : results.cases)
    results.limits.push_back(limit_at("floor", record.width, record.height, *record.median_us - 5));
  const FitRecord fit = fit_of(results);
  EXPECT_NEAR(fit.kernel_us_per_mb.value(), fit.us_per_mb, 1e-6);
  EXPECT_EQ(fit.zero_copy, true);
}

TEST(Fits, DoNotJudgeWhatTheDataCannotTell) {
  EXPECT_EQ(fit_of(sweep("a", {501, 502, 504}, kWholeMegabytes)).zero_copy, std::nullopt);

  Results noisy = sweep("a", {522, 529, 617});
  for (CaseRecord& record : noisy.cases) record.repetition_medians_us.push_back(800);
  EXPECT_EQ(fit_of(noisy).zero_copy, std::nullopt);

  Results unbounded = sweep("a", {522, 529, 617});
  unbounded.limits.clear();
  EXPECT_EQ(fit_of(unbounded).zero_copy, std::nullopt);

  Results crossing = sweep("a", {359, 371, 440});
  for (CaseRecord& record : crossing.cases) record.cross_device = true;
  EXPECT_EQ(fit_of(crossing).zero_copy, std::nullopt);
}

TEST(Fits, KeepTheFixedCostWhenLargeFramesBendTheLine) {
  // An unweighted fit gives a negative fixed cost here.
  EXPECT_NEAR(fit_of(sweep("readback", {548, 2883, 32574})).fixed_us, 450, 20);
}

TEST(Fits, AreNeverNegative) {
  const FitRecord falling = fit_of(sweep("a", {102, 101, 100}, kWholeMegabytes));
  EXPECT_EQ(falling.us_per_mb, 0);
  EXPECT_NEAR(falling.fixed_us, 101, 0.1);
  const FitRecord steep = fit_of(sweep("a", {10, 40, 160}, kWholeMegabytes));
  EXPECT_EQ(steep.fixed_us, 0);
  EXPECT_NEAR(steep.us_per_mb, 40.0 / 3, 1e-6);
}

TEST(Fits, CompareTheBaselineWithItsOwnShader) {
  const FitRecord fit = fit_of(sweep("gl-compute", {41, 49, 128}));
  EXPECT_NEAR(fit.kernel_us_per_mb.value(), 1.25, 1e-6);
  EXPECT_EQ(fit.zero_copy, std::nullopt);
}

TEST(Fits, NeedThreeSizesOfOkUnsplitLatencyCasesOnOnePair) {
  const auto fits_after = [](auto change) {
    Results results = sweep("a", {140, 180, 260});
    change(results.cases[1]);
    return fit_costs(results).size();
  };
  EXPECT_EQ(fits_after([](CaseRecord&) {}), 1);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record.status = Status::kMismatch; }), 0);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record.split = "auto"; }), 0);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record.mode = "throughput"; }), 0);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record.pair = 1; }), 0);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record = disturbed(record); }), 0);
  EXPECT_EQ(fits_after([](CaseRecord& record) { record.frame_bytes = 4 * 256 * 256; }), 0);
}

TEST(Limits, MatchByDevicesSizeAndWorkload) {
  Results results{.limits = {limit_at("kernel_buffer", 8, 8, 1), limit_at("kernel_gl", 8, 8, 2),
                             limit_at("device_copy", 8, 8, 3)}};
  std::vector<LimitRecord>& limits = results.limits;
  const LimitIndex index(results);
  CaseRecord record = timed("a", 8, 100);
  EXPECT_EQ(index.find(record, "kernel_buffer"), &limits[0]);
  EXPECT_EQ(index.find(timed("a", 9, 100), "kernel_buffer"), nullptr);
  EXPECT_EQ(index.find(on_second_device(record), "kernel_buffer"), nullptr);
  EXPECT_EQ(index.find(on_second_device(record), "kernel_gl"), &limits[1]);
  record.workload = "tile-sad";
  EXPECT_EQ(index.find(record, "kernel_buffer"), nullptr);
  EXPECT_EQ(index.find(record, "device_copy"), &limits[2]);

  results.foreign_axes = {{{"lanes", 1.0}}};
  limits[2].axes = {{"lanes", "1"}};
  EXPECT_EQ(index.find(record, "device_copy"), &limits[2]);
  record.foreign = {{"lanes", 2.0}};
  EXPECT_EQ(index.find(record, "device_copy"), nullptr);
}

TEST(Series, ShareTheBaselineBetweenPairsOfOneGlDeviceOnly) {
  CaseRecord elsewhere = timed("a", 8, 50);
  elsewhere.pair = 2;
  elsewhere.gl_context = "glfw";
  const Results results = run_of({on_second_device(timed("a", 8, 300)), timed("a", 8, 200),
                                  timed("gl-compute", 8, 9), elsewhere});
  const std::vector<Findings> all = findings_of(results, {});
  ASSERT_EQ(all.size(), 3);
  EXPECT_EQ(all[0].sizes.at(0).baseline, &results.cases[2]);
  EXPECT_EQ(all[1].sizes.at(0).baseline, &results.cases[2]);
  EXPECT_EQ(all[2].sizes.at(0).baseline, nullptr);
  EXPECT_EQ(pair_title(all[1].series), "GL 0 (egl) → CL 1, cross-device");
}

TEST(Series, KeepDepthsApartAndOrderSizesByPixels) {
  Results results = run_of({timed("a", 1920, 1080, 5), timed("a", 2048, 1, 1), timed("a", 8, 1)});
  results.cases[2].depth = 2;
  const std::vector<Series> all = series_of(results);
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].sizes.at(0).width, 2048);
  EXPECT_EQ(all[1].depth, 2);
}

TEST(Conclusion, NamesTheBestRouteItsLeadAndTheBaseline) {
  const Conclusion conclusion =
      conclusion_on({timed("a", 8, 600), timed("b", 8, 400), timed("gl-compute", 8, 50)});
  EXPECT_EQ(conclusion.headline, "b is the fastest OpenCL route at 8×8.");
  ASSERT_EQ(conclusion.rows.size(), 1);
  EXPECT_EQ(conclusion.rows[0].time, "400 µs");
  EXPECT_EQ(conclusion.rows[0].lead, "1.50× faster than a");
  EXPECT_EQ(conclusion.rows[0].baseline, "8.00× slower");
  EXPECT_EQ(conclusion.caution, "");
}

TEST(Conclusion, OverlappingRepetitionsAreTooCloseToCall) {
  std::vector cases = {timed("a", 8, 100), timed("b", 8, 104), timed("c", 8, 130)};
  EXPECT_EQ(conclusion_on(cases).rows.at(0).lead, "1.04× faster than b");
  cases[2].repetition_medians_us = {99, 130, 131};
  EXPECT_EQ(conclusion_on(cases).rows.at(0).lead, "too close to call with c");
}

TEST(Conclusion, SaysWhenAWinnerIsSuspect) {
  std::vector cases = {timed("a", 8, 100), timed("b", 8, 200)};
  cases[1].flags = {"suspect"};
  EXPECT_EQ(conclusion_on(cases).notes.size(), 0);
  cases[0].flags = {"noisy", "suspect"};
  EXPECT_EQ(conclusion_on(cases).notes,
            std::vector<std::string>{"Suspect, as clearly faster than the machine's limits allow: "
                                     "a at 8×8. Run it again before quoting it."});
}

TEST(Conclusion, OneRepetitionCallsOnlyWideGaps) {
  std::vector cases = {timed("a", 8, 100), timed("b", 8, 108), timed("c", 8, 115)};
  for (CaseRecord& record : cases) record.repetition_medians_us = {*record.median_us};
  const Conclusion conclusion = conclusion_on(cases);
  EXPECT_EQ(conclusion.headline,
            "a and b are the fastest OpenCL routes at 8×8, too close to call.");
  EXPECT_THAT(conclusion.caution, HasSubstr("one repetition"));
}

TEST(Conclusion, TiesDoNotChangeTheWinner) {
  EXPECT_EQ(conclusion_on({timed("a", 1, 100.1), timed("b", 1, 100), timed("a", 2, 100),
                           timed("b", 2, 200), timed("a", 3, 300.1), timed("b", 3, 300)})
                .headline,
            "a is the fastest OpenCL route, or level with it, from 1×1 to 3×3.");
}

TEST(Conclusion, TheWinnerChangesWhereItIsClearlyBeaten) {
  EXPECT_EQ(conclusion_on({timed("a", 1, 100), timed("b", 1, 200), timed("a", 2, 200.1),
                           timed("b", 2, 200), timed("a", 3, 400), timed("b", 3, 300)})
                .headline,
            "a is the fastest OpenCL route, or level with it, from 1×1 to 2×2. "
            "At 3×3 the winner changes to b.");
}

TEST(Conclusion, AWinnerThatDropsOutIsNotSaidToBeBeaten) {
  EXPECT_THAT(
      conclusion_on({timed("a", 1, 100), timed("b", 1, 200),
                     untimed("a", 2, Status::kUnsupported, "too large"), timed("b", 2, 300)})
          .headline,
      HasSubstr("changes to b, with no time there for a."));
}

TEST(Conclusion, TheBudgetGoesByP95) {
  // The made-up p95 is 1.2 times the median.
  EXPECT_THAT(
      conclusion_on({timed("a", 1, 10), timed("b", 1, 20), timed("a", 2, 20), timed("b", 2, 10),
                     timed("a", 3, 800), timed("b", 3, 900), timed("a", 4, 900)},
                    1000)
          .notes,
      ElementsAre("Budget of 1.00 ms at p95, from 1×1 to 2×2: everything measured fits.",
                  "Budget of 1.00 ms at p95, at 3×3: only a fits.",
                  "Budget of 1.00 ms at p95, at 4×4: nothing fits."));
}

TEST(Conclusion, ASplitMeetsItsOwnStrategyOnTheBestDevice) {
  const auto with_split = [](double median_us) {
    CaseRecord split = timed("a", 8, median_us);
    split.split = "auto";
    split.cl_device.reset();
    return conclusion_on(
        {timed("a", 8, 300), on_second_device(timed("a", 8, 200)), timed("b", 8, 150), split});
  };
  EXPECT_THAT(with_split(100).notes,
              ElementsAre("At 8×8, a split auto (100 µs) beat the best single device, CL 1 "
                          "Processor (200 µs): 2.00× faster."));
  EXPECT_EQ(with_split(100).rows.at(0).route, "b");
  EXPECT_THAT(with_split(250).notes.at(0), HasSubstr("did not beat"));
  EXPECT_THAT(with_split(200).notes.at(0), HasSubstr("too close to call"));
}

TEST(Conclusion, SaysWhenThereIsNoRoute) {
  const CaseRecord refused = untimed("a", 8, Status::kUnsupported, "no");
  EXPECT_EQ(conclusion_on({refused}).headline, "Nothing was measured.");
  EXPECT_THAT(conclusion_on({refused, timed("gl-compute", 8, 50)}).notes,
              ElementsAre("Without OpenCL, gl-compute takes 50.0 µs at 8×8."));
}

TEST(Series, EveryAxisKeepsSeriesAndFitsApart) {
  for (const Axis& axis : further_axes()) {
    Results results = sweep("a", {140, 180, 260});
    for (CaseRecord record : sweep("a", {240, 280, 360}).cases) {
      visit_value(axis, record, [](auto& value) {
        if constexpr (std::is_assignable_v<decltype(value), std::string>) {
          value = std::string("other");
        } else {
          value = 7;
        }
      });
      results.cases.push_back(record);
    }
    results.fits = fit_costs(results);
    const std::vector<Series> all = series_of(results);
    ASSERT_EQ(all.size(), 2) << axis.field;
    EXPECT_EQ(all[0].fits.size(), 1) << axis.field;
    EXPECT_EQ(all[1].fits.size(), 1) << axis.field;
  }
}

TEST(Conclusion, WithARenderTimeTheCostDecides) {
  const Conclusion conclusion =
      conclusion_on({costing("a", 8, 300), costing("b", 8, -2), costing("gl-compute", 8, 98)});
  EXPECT_EQ(conclusion.headline, "b is the cheapest OpenCL route at 8×8.");
  EXPECT_EQ(conclusion.rows.at(0).time, "-2.00 µs");
  EXPECT_EQ(conclusion.rows.at(0).lead, "302 µs less than a");
  EXPECT_EQ(conclusion.rows.at(0).baseline, "100 µs less");
  EXPECT_EQ(conclusion_on({costing("a", 8, 9), costing("b", 8, -2)}).rows.at(0).lead,
            "too close to call with a");
}

TEST(Conclusion, SaysWhichQuestionItAnswers) {
  EXPECT_THAT(conclusion_on({timed("a", 8, 1)}).question, HasSubstr("Idle GPU, latency, one way"));
  CaseRecord record = costing("a", 8, 1);
  record.direction = "round-trip";
  EXPECT_THAT(conclusion_on({record}).question, HasSubstr("Busy GPU, round trip"));
  record.render_time_us.reset();
  EXPECT_THAT(conclusion_on({record}).question, HasSubstr("Idle GPU, throughput, round trip"));
}

TEST(Conclusion, ADisturbedSizeHasNoWinner) {
  std::vector cases = {timed("a", 8, 100), disturbed(timed("b", 8, 900))};
  EXPECT_EQ(conclusion_on(cases).headline, "No winner: the run was disturbed.");
  EXPECT_EQ(conclusion_on(cases).rows.size(), 0);
  cases.insert(cases.end(), {timed("a", 9, 200), timed("b", 9, 100)});
  EXPECT_EQ(conclusion_on(cases).headline,
            "Where the run was not disturbed, b is the fastest OpenCL route at 9×9.");
  EXPECT_THAT(conclusion_on(cases).notes, ElementsAre("No winner at 8×8: the run was disturbed."));
}

TEST(Wording, FiguresKeepThreeDigits) {
  EXPECT_EQ(figure_text(0.0123), "0.012");
  EXPECT_EQ(figure_text(9.996), "10.0");
  EXPECT_EQ(figure_text(-41.24), "-41.2");
  EXPECT_EQ(figure_text(1234567.8), "1,234,568");
  EXPECT_EQ(duration_text(999.6), "1.00 ms");
  EXPECT_EQ(duration_text(2.5e6), "2.50 s");
}

}  // namespace
}  // namespace glclbench
