
#include <gmock/gmock.h>

#include <sstream>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/commands.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/file/result_file.hpp"
#include "bench/results/records/filter.hpp"
#include "tests/unit/base/scratch_folder.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

CaseRecord taking(const std::string& strategy, double time, int pair = 0, int cl_device = 0) {
  CaseRecord record = sample_case(strategy, {time * 0.99, time, time * 1.01});
  record.pair = pair;
  if (record.uses_opencl) record.cl_device = cl_device;
  return record;
}

std::string key(const std::string& strategy) { return taking(strategy, 1).name; }

std::vector<std::string> keys(const CellList& cells) {
  std::vector<std::string> all;
  for (const ComparedCell* cell : cells) all.push_back(cell->key);
  return all;
}

// The text with each run of spaces and line breaks as one space.
std::string flowing(const Comparison& comparison, SheetStyle style = {}) {
  std::istringstream words(comparison_text(comparison, style));
  std::string text;
  for (std::string word; words >> word;) text += word + " ";
  return text;
}

std::vector<NamedResults> two_files(std::vector<CaseRecord> a, std::vector<CaseRecord> b) {
  return {{"a.json", sample_results(std::move(a))}, {"b.json", sample_results(std::move(b))}};
}

TEST(Compare, CountsOnlyCasesThatBothSidesMeasured) {
  const auto files = two_files(
      {taking("up", 100), taking("down", 100), taking("level", 100), taking("broken", 100),
       taking("gone", 100), failed_case("mended", Status::kUnsupported, "no")},
      {taking("new", 1), taking("level", 100), taking("down", 50), taking("up", 1600),
       failed_case("broken", Status::kMismatch, "bad pixel"), taking("mended", 1)});
  const Comparison comparison = compare_files(files);
  const ColumnSummary& summary = comparison.summaries.at(0);
  EXPECT_NEAR(summary.geometric_mean.value_or(0), 2, 1e-12);
  EXPECT_THAT(summary.only_in_baseline, ElementsAre(key("gone")));
  EXPECT_THAT(keys(summary.only_here), ElementsAre(key("new")));
  EXPECT_THAT(keys(summary.newly_ok), ElementsAre(key("mended")));
  const std::string text = flowing(comparison);
  EXPECT_THAT(text,
              StartsWith("B (b.json) is 2.00× slower than A (a.json) overall, in the mean of the "
                         "3 cases that both measured (3 routes at 1 size): faster in 1 of 3 "
                         "cases, by 2.00× (down at 256×256); slower in 1 of 3 cases, by 16.0× (up "
                         "at 256×256). 1 case is no longer ok. 1 case is missing."));
  EXPECT_THAT(text, HasSubstr("2.000 over 3 cases: 1 faster, 1 slower, 1 same, 0 can't tell"));
  EXPECT_THAT(text, HasSubstr("down 256×256 100.0 50.0 0.500 0.489 to 0.510 faster"));
  EXPECT_THAT(text, HasSubstr("No longer ok - " + key("broken") + ": mismatch, bad pixel"));
}

TEST(Compare, PairsOnEveryAxisAndNotOnTheName) {
  std::vector<CaseRecord> cases(16, taking("a", 100));
  cases[1].strategy = "b";
  cases[2].workload = "tile-sad";
  cases[3].format = "r8";
  cases[4].width = 1;
  cases[5].height = 1;
  cases[6].mode = "throughput";
  cases[7].depth = 2;
  cases[8].threshold = 0.5;
  cases[9].split = "auto";
  cases[10].input = "abcd";
  cases[11].render_time_us = 4000;
  cases[12].render = "draw";
  cases[13].direction = "round-trip";
  cases[14].texture = "cube";
  cases[15].kernel = "abcd";
  CaseRecord other = cases[0];
  other.name += "/pair:0";
  const auto files = two_files(cases, {other});
  const Comparison comparison = compare_files(files);
  const ColumnSummary& summary = comparison.summaries.at(0);
  EXPECT_EQ(summary.compared, 1U);
  EXPECT_EQ(summary.only_in_baseline.size(), 15U);
}

TEST(Compare, RefusesACaseThatAppearsTwice) {
  EXPECT_THROW(compare_files(two_files({taking("a", 1)}, {taking("a", 1), taking("a", 2)})),
               BadInput);
}

TEST(Compare, MatchesDevicePairsWhateverTheirOrder) {
  const auto files =
      two_files({taking("gl-compute", 10), taking("a", 900, 0, 1), taking("a", 100, 1, 0)},
                {taking("gl-compute", 10), taking("a", 100, 0, 0), taking("a", 900, 1, 1)});
  const Comparison comparison = compare_files(files, Gate{5});
  EXPECT_EQ(comparison.gate.value().outcome, GateResult::kPassed);
  EXPECT_THAT(comparison_text(comparison), ContainsRegex("B0/A1.*B1/A0"));
  EXPECT_EQ(comparison.summaries.at(0).compared, 2U);
  for (const ColumnSummary& summary : comparison.summaries) {
    EXPECT_THAT(summary.only_in_baseline, IsEmpty());
    EXPECT_THAT(summary.only_here, IsEmpty());
    EXPECT_THAT(summary.differences, IsEmpty());
  }
}

TEST(Compare, APairThatIsGoneIsNamed) {
  const auto files = two_files({taking("a", 100), taking("a", 900, 1, 1)}, {taking("a", 100)});
  const Comparison comparison = compare_files(files, Gate{5});
  EXPECT_EQ(comparison.pairs_only_in_baseline, std::vector<std::string>{"A1"});
  EXPECT_THAT(comparison.gate.value().message(), HasSubstr("only the baseline has it: A1"));
}

TEST(Compare, AnExtraPairIsShownButNotGated) {
  auto files =
      two_files({taking("gl-compute", 10), taking("a", 100)},
                {taking("gl-compute", 10), taking("a", 900, 0, 1), taking("a", 100, 1, 0)});
  const Comparison comparison = compare_files(files, Gate{5});
  EXPECT_EQ(comparison.gate.value().outcome, GateResult::kPassed);
  EXPECT_THAT(comparison_text(comparison), HasSubstr("CL device: Card CL → Processor"));
  files[1].results.cases[0] = taking("gl-compute", 20);
  EXPECT_EQ(compare_files(files, Gate{5}).gate.value().outcome, GateResult::kFailed);
}

TEST(Compare, LaterFilesAreEachComparedWithTheFirst) {
  auto files = two_files({taking("a", 100)}, {taking("a", 200)});
  files.push_back({"c.json", sample_results({taking("a", 400)})});
  files[2].results.devices[0].driver = "2.0";
  files[2].results.cases[0].gl_context = "glfw";
  files[2].results.cases[0].emulated = true;
  const Comparison comparison = compare_files(files);
  EXPECT_NEAR(comparison.summaries.at(1).geometric_mean.value_or(0), 4, 1e-12);
  const std::string table = comparison_text(comparison);
  EXPECT_THAT(table, HasSubstr("GL driver: 1.0 → 2.0 (in C)\n  - GL context: egl → glfw (in C)"));
  EXPECT_TRUE(NameFilter("Emulated: [^(]*\\(in C\\)").passes(flowing(comparison)))
      << flowing(comparison);
}

TEST(Compare, TextFromFilesStaysText) {
  auto files = two_files({taking("a", 1)}, {failed_case("a", Status::kError, "\x1b[2J\n# x")});
  files[0].results.context.label = "</script><b>|[a](b)*\x1b";
  const Comparison comparison = compare_files(files);
  EXPECT_THAT(comparison_text(comparison, {.markdown = true}),
              HasSubstr(R"(| &lt;/script&gt;&lt;b&gt;\|\[a\](b)\*\\x1b |)"));
  for (const std::string& text :
       {comparison_text(comparison), comparison_text(comparison, {.markdown = true}),
        comparison_json(comparison)}) {
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    EXPECT_THAT(text, Not(HasSubstr("\n# x")));
  }
}

TEST(Compare, ASlowerCaseShowsItsStageAndItsCommand) {
  auto files = two_files({taking("a", 100)}, {taking("a", 200)});
  files[0].results.cases[0].stages_us = {{"acquire", {}}, {"upload", 10}, {"kernel", 80}};
  files[1].results.cases[0].stages_us = {{"acquire", 99}, {"upload", 50}, {"kernel", 90}};
  EXPECT_THAT(
      flowing(compare_files(files)),
      ContainsRegex(
          "upload grew from 10.0 µs to 50.0 µs glclbench run --strategy a .*--size 256x256"));
}

TEST(Compare, BuildSettingsFlagsAndWarningsAreShownInEveryFormat) {
  auto files =
      two_files({taking("a", 100), taking("b", 100)}, {taking("a", 100), taking("b", 200)});
  EXPECT_THAT(flowing(compare_files(files)), HasSubstr("do not differ"));
  Results& later = files[1].results;
  later.context.glclbench_commit = "c0ffee";
  later.context.seed = 4711;
  later.context.options["preset"] = "quick";
  later.context.library_build_type = "debug";
  later.context.warnings = {"a worker died"};
  later.cases[0].flags = {"drifting"};
  later.cases[1].flags = {"disturbed"};
  later.cases[1].disturbance = "the GPU was hot";
  const Comparison comparison = compare_files(files);
  for (const std::string& text : {flowing(comparison), flowing(comparison, {.markdown = true}),
                                  comparison_json(comparison)}) {
    for (const char* part :
         {"c0ffee", "4711", "quick", "debug", "a worker died", "drifting", "the GPU was hot"}) {
      EXPECT_THAT(text, HasSubstr(part));
    }
    EXPECT_THAT(text, Not(HasSubstr("do not differ")));
  }
  EXPECT_EQ(comparison.summaries[0].geometric_mean, 1);
  EXPECT_THAT(comparison.summaries[0].called(Verdict::kSlower), IsEmpty());
}

GateResult gate_on(std::vector<CaseRecord> a, std::vector<CaseRecord> b, bool strict = false) {
  const auto files = two_files(std::move(a), std::move(b));
  return compare_files(files, Gate{10, strict}).gate.value();
}

TEST(Gate, FailsWhereEveryNewRepetitionIsFarAboveEveryOldOne) {
  EXPECT_EQ(
      gate_on({sample_case("a", {73, 535, 99})}, {sample_case("a", {1270, 1235, 1222})}).outcome,
      GateResult::kFailed);
}

TEST(Gate, ACaseThatBeginsToFailIsNamedAndFails) {
  for (const Status status :
       {Status::kMismatch, Status::kError, Status::kCrashed, Status::kTimeout}) {
    const auto files = two_files({taking("a", 1), failed_case("b", Status::kUnsupported, "no")},
                                 {taking("a", 1), failed_case("b", status, "why")});
    const Comparison comparison = compare_files(files, Gate{10});
    EXPECT_EQ(comparison.gate.value().outcome, GateResult::kFailed);
    EXPECT_THAT(flowing(comparison),
                HasSubstr(fmt::format("{}: {} (was unsupported), why", key("b"), name_of(status))));
  }
}

TEST(Compare, ManyCasesWithOneReasonShareALine) {
  std::vector<CaseRecord> before, after;
  for (const char* strategy : {"a", "b", "c", "d", "e", "f"}) {
    before.push_back(taking(strategy, 1));
    after.push_back(failed_case(strategy, Status::kTimeout, "it hung"));
  }
  const auto files = two_files(before, after);
  EXPECT_THAT(flowing(compare_files(files)),
              HasSubstr("- " + key("a") + " and 5 more: timeout, it hung Devices"));
}

TEST(Gate, CountsWhatIsMissingOrCannotBeJudgedAndStrictFailsOnIt) {
  CaseRecord disturbed = taking("a", 100);
  disturbed.flags = {"disturbed"};
  const CaseRecord refused = failed_case("r", Status::kUnsupported, "no");
  const std::vector before = {taking("a", 100), taking("b", 100), refused};
  EXPECT_EQ(gate_on(before, before, true).message(), "--fail-slower 10 --strict passed.");
  EXPECT_EQ(gate_on(before, {taking("a", 100)}).message(),
            "--fail-slower 10 passed, but of 3 cases, 2 are missing.");
  EXPECT_EQ(gate_on(before, {taking("a", 100)}, true).outcome, GateResult::kFailed);
  EXPECT_EQ(gate_on(before, {}, true).outcome, GateResult::kFailed);
  for (const CaseRecord& doubtful :
       {sample_case("a", {60, 100, 160}), sample_case("a", {100}), disturbed}) {
    const std::vector after = {doubtful, before[1], refused};
    EXPECT_THAT(gate_on(before, after).message(),
                HasSubstr("passed, but of 3 cases, 1 cannot be judged."));
    EXPECT_EQ(gate_on(before, after, true).outcome, GateResult::kFailed);
  }
}

CaseRecord with_costs(const std::vector<double>& costs) {
  CaseRecord record = sample_case("a", {4000 + median(costs)});
  record.mode = "throughput";
  record.render_time_us = 4000;
  record.cost_us = median(costs);
  record.repetition_costs_us = costs;
  return record;
}

TEST(Gate, JudgesTheCostWhereThereIsARenderTime) {
  // The frame grows by 2%, the cost by 30%.
  EXPECT_EQ(gate_on({with_costs({299, 300, 301})}, {with_costs({389, 390, 391})}).failures, 1U);
  EXPECT_EQ(gate_on({with_costs({-5, 0, 4})}, {with_costs({199, 200, 201})}).failures, 1U);
  EXPECT_EQ(gate_on({with_costs({-5, 0, 1})}, {with_costs({9, 10, 11})}, true).outcome,
            GateResult::kPassed);
  EXPECT_EQ(gate_on({with_costs({5})}, {with_costs({90})}).failures, 0U);
  EXPECT_EQ(gate_on({with_costs({5})}, {with_costs({900})}).failures, 1U);
}

TEST(Gate, TakesAPacedCostOfNothingForSmallWithoutARenderTime) {
  const auto paced = [](const std::vector<double>& costs_us) {
    CaseRecord record = with_costs(costs_us);
    record.mode = "paced";
    record.fps = 60;
    record.render_time_us.reset();
    return record;
  };
  EXPECT_EQ(gate_on({paced({-5, 0, 4})}, {paced({5, 6, 7})}, true).outcome, GateResult::kPassed);
  EXPECT_EQ(gate_on({paced({-5, 0, 4})}, {paced({199, 200, 201})}).failures, 1U);
}

// The labels of the slow ones, of nodes that take these times on one model of GPU.
std::string slow_among(const std::vector<double>& times) {
  std::vector<NamedResults> files = {
      {"dead.json", sample_results({failed_case("a", Status::kCrashed, "")})},
      {"older.json", sample_results({taking("a", 900)})}};
  files[1].results.devices[0].name = "Older Card";
  for (const double time : times)
    files.push_back({fmt::format("{}", time), sample_results({taking("a", time)})});
  const Comparison comparison = compare_files(files);
  EXPECT_EQ(comparison.ranking.back().column, 0U);
  std::string slow;
  for (const Standing& standing : comparison.ranking) {
    if (standing.slow) slow += comparison.columns[standing.column].name + " ";
  }
  return slow;
}

TEST(Ranking, NamesANodeThatIsSlowAmongItsTwinsOnly) {
  EXPECT_EQ(slow_among({100, 101, 99, 103}), "");
  EXPECT_EQ(slow_among({130, 100, 101, 99, 115}), "115 130 ");
  EXPECT_EQ(slow_among({130, 100}), "130 ");
  EXPECT_EQ(slow_among({100, 101, 99, 70}), "");
  EXPECT_EQ(slow_among({80, 90, 100, 110, 120}), "");
}

class CompareCommand : public testing::Test {
 protected:
  int run(std::vector<CaseRecord> later, std::optional<double> gate,
          const std::string& format = "table") {
    const Results baseline = sample_results({taking("a", 100), taking("b", 100)});
    const std::vector files = {
        folder_.file("a.json", to_json_text(baseline)),
        folder_.file("b.json", to_json_text(sample_results(std::move(later))))};
    return run_compare({{.files = files, .out = folder_.path("out")}, format, gate});
  }
  [[nodiscard]] std::string output() const { return read_file(folder_.path("out"), 1 << 20); }

  ScratchFolder folder_;
};

TEST_F(CompareCommand, TheGateFailsOnASlowdownOrALostCase) {
  EXPECT_EQ(run({taking("a", 120)}, std::nullopt), kExitOk);
  EXPECT_EQ(run({taking("a", 120)}, 10), kExitSlower);
  EXPECT_EQ(run({taking("a", 120)}, 25), kExitOk);
  EXPECT_EQ(run({taking("a", 50)}, 0), kExitOk);
  EXPECT_EQ(run({failed_case("a", Status::kUnsupported, "no")}, 25), kExitSlower);
}

TEST_F(CompareCommand, SaysWhatItCouldNotJudge) {
  EXPECT_EQ(run({sample_case("a", {320})}, 10), kExitOk);
  EXPECT_THAT(output(), HasSubstr("1 case has a single repetition"));
  EXPECT_EQ(run({sample_case("a", {340})}, 10), kExitSlower);
  EXPECT_EQ(run({taking("c", 100)}, std::nullopt), kExitOk);
  EXPECT_THAT(output(), HasSubstr("A (a.json) and B (b.json) have no measured case in common"));
  EXPECT_EQ(run({}, 10), kExitNotMeasured);
}

TEST_F(CompareCommand, WritesJsonAndMarkdown) {
  EXPECT_EQ(run({taking("a", 125)}, 10, "json"), kExitSlower);
  for (const char* part : {R"("ratio": 1.25,)", R"("verdict": "slower")", R"("cant_tell": 0)",
                           R"("passed": false)", R"("gl_device": "Card GL")"}) {
    EXPECT_THAT(output(), HasSubstr(part));
  }
  EXPECT_EQ(run({taking("a", 125)}, std::nullopt, "markdown"), kExitOk);
  EXPECT_THAT(output(), HasSubstr(" 100.0 | 125.0 | 1.250 | 1.222 to 1.279 | slower  |\n"));
}

TEST_F(CompareCommand, NeverReplacesAnInput) {
  const std::string path = folder_.file("a.json", to_json_text({}));
  EXPECT_THROW(run_compare({{.files = {path, path}, .out = path}}), BadInput);
}

}  // namespace
}  // namespace glclbench
