#include "bench/presenting/compare/compare.hpp"

#include <gmock/gmock.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/records/result_file.hpp"
#include "tests/unit/base/scratch_folder.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

CaseRecord timed(const std::string& strategy, double time, int pair = 0, int cl_device = 0) {
  CaseRecord record = sample_case(strategy, {time * 0.99, time, time * 1.01});
  record.pair = pair;
  if (record.uses_opencl) record.cl_device = cl_device;
  return record;
}

std::string key(const std::string& strategy) { return timed(strategy, 1).name; }

std::vector<ComparedFile> two_files(std::vector<CaseRecord> a, std::vector<CaseRecord> b) {
  return {{"a.json", sample_results(std::move(a))}, {"b.json", sample_results(std::move(b))}};
}

TEST(Compare, CountsOnlyCasesThatBothSidesMeasured) {
  const auto files =
      two_files({timed("up", 100), timed("down", 100), timed("level", 100), timed("broken", 100),
                 timed("gone", 100), failed_case("mended", Status::kUnsupported, "no")},
                {timed("new", 1), timed("level", 100), timed("down", 50), timed("up", 1600),
                 failed_case("broken", Status::kMismatch, "bad pixel"), timed("mended", 1)});
  const Comparison comparison = compare_files(files);
  const ColumnSummary& summary = comparison.summaries.at(0);
  EXPECT_NEAR(summary.geometric_mean.value_or(0), 2, 1e-12);
  EXPECT_THAT(summary.only_in_baseline, ElementsAre(key("gone")));
  EXPECT_THAT(summary.only_here, ElementsAre(key("new")));
  EXPECT_THAT(summary.newly_ok, ElementsAre(key("mended")));
  const std::string table = comparison_text(comparison);
  EXPECT_THAT(table, HasSubstr("2.000 over 3 cases: 1 faster, 1 slower, 1 same, 0 can't tell"));
  EXPECT_THAT(table, ContainsRegex(key("down") + " +100.0 +50.0 +0.500 +0.489 to 0.511 +faster"));
  EXPECT_THAT(table,
              HasSubstr("No longer ok in B (1)\n  - " + key("broken") + ": mismatch, bad pixel"));
}

TEST(Compare, PairsOnEveryAxisAndNotOnTheName) {
  std::vector<CaseRecord> cases(11, timed("a", 100));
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
  CaseRecord other = cases[0];
  other.name += "/pair:0";
  const auto files = two_files(cases, {other});
  const ColumnSummary summary = compare_files(files).summaries.at(0);
  EXPECT_EQ(summary.compared, 1U);
  EXPECT_EQ(summary.only_in_baseline.size(), 10U);
}

TEST(Compare, RefusesACaseThatAppearsTwice) {
  EXPECT_THROW(compare_files(two_files({timed("a", 1)}, {timed("a", 1), timed("a", 2)})), BadInput);
}

TEST(Compare, MatchesDevicePairsWhateverTheirOrder) {
  const auto files =
      two_files({timed("gl-compute", 10), timed("a", 900, 0, 1), timed("a", 100, 1, 0)},
                {timed("gl-compute", 10), timed("a", 100, 0, 0), timed("a", 900, 1, 1)});
  const Comparison comparison = compare_files(files, 5);
  EXPECT_EQ(comparison.gate, GateOutcome::kPassed);
  EXPECT_THAT(comparison_text(comparison), ContainsRegex("B0/A1 .* B1/A0 "));
  EXPECT_EQ(comparison.summaries.at(0).compared, 2U);
  for (const ColumnSummary& summary : comparison.summaries) {
    EXPECT_THAT(summary.only_in_baseline, IsEmpty());
    EXPECT_THAT(summary.only_here, IsEmpty());
    EXPECT_THAT(summary.differences, IsEmpty());
  }
}

TEST(Compare, APairThatIsGoneIsNamed) {
  const auto files = two_files({timed("a", 100), timed("a", 900, 1, 1)}, {timed("a", 100)});
  const Comparison comparison = compare_files(files, 5);
  EXPECT_EQ(comparison.pairs_only_in_baseline, std::vector<std::string>{"A1"});
  EXPECT_THAT(gate_sentence(comparison), HasSubstr("only the baseline has it: A1"));
}

TEST(Compare, AnExtraPairIsShownButNotGated) {
  auto files = two_files({timed("gl-compute", 10), timed("a", 100)},
                         {timed("gl-compute", 10), timed("a", 900, 0, 1), timed("a", 100, 1, 0)});
  const Comparison comparison = compare_files(files, 5);
  EXPECT_EQ(comparison.gate, GateOutcome::kPassed);
  EXPECT_THAT(comparison_text(comparison), HasSubstr("CL device: Card CL → Processor"));
  files[1].results.cases[0] = timed("gl-compute", 20);
  EXPECT_EQ(compare_files(files, 5).gate, GateOutcome::kFailed);
}

TEST(Compare, LaterFilesAreEachComparedWithTheFirst) {
  auto files = two_files({timed("a", 100)}, {timed("a", 200)});
  files.push_back({"c.json", sample_results({timed("a", 400)})});
  files[2].results.devices[0].driver = "2.0";
  files[2].results.cases[0].gl_context = "glfw";
  files[2].results.cases[0].emulated = true;
  const Comparison comparison = compare_files(files);
  EXPECT_NEAR(comparison.summaries.at(1).geometric_mean.value_or(0), 4, 1e-12);
  const std::string table = comparison_text(comparison);
  EXPECT_THAT(table, HasSubstr("GL driver: 1.0 → 2.0\n  - GL context: egl → glfw"));
  EXPECT_THAT(table, HasSubstr("Emulated: C."));
}

TEST(Compare, TextFromFilesStaysText) {
  auto files = two_files({timed("a", 1)}, {failed_case("a", Status::kError, "\x1b[2J\n# x")});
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

class CompareCommand : public testing::Test {
 protected:
  int run(std::vector<CaseRecord> later, std::optional<double> gate,
          const std::string& format = "table") {
    const Results baseline = sample_results({timed("a", 100), timed("b", 100)});
    return run_compare({{folder_.file("a.json", to_json_text(baseline)),
                         folder_.file("b.json", to_json_text(sample_results(std::move(later))))},
                        format,
                        gate,
                        folder_.path("out")});
  }
  [[nodiscard]] std::string output() const { return read_file(folder_.path("out"), 1 << 20); }

  ScratchFolder folder_;
};

TEST_F(CompareCommand, TheGateFailsOnASlowdownOrALostCase) {
  EXPECT_EQ(run({timed("a", 120)}, std::nullopt), kExitOk);
  EXPECT_EQ(run({timed("a", 120)}, 10), kExitSlower);
  EXPECT_EQ(run({timed("a", 120)}, 25), kExitOk);
  EXPECT_EQ(run({timed("a", 50)}, 0), kExitOk);
  EXPECT_EQ(run({failed_case("a", Status::kUnsupported, "no")}, 25), kExitSlower);
}

TEST_F(CompareCommand, SaysWhatItCouldNotJudge) {
  EXPECT_EQ(run({sample_case("a", {320})}, 10), kExitOk);
  EXPECT_THAT(output(), HasSubstr("1 case has a single repetition"));
  EXPECT_EQ(run({sample_case("a", {340})}, 10), kExitSlower);
  EXPECT_EQ(run({timed("c", 100)}, std::nullopt), kExitOk);
  EXPECT_THAT(output(), HasSubstr("A and B have no measured case in common"));
  EXPECT_EQ(run({}, 10), kExitNotMeasured);
}

TEST_F(CompareCommand, WritesJsonAndMarkdown) {
  EXPECT_EQ(run({timed("a", 125)}, 10, "json"), kExitSlower);
  for (const char* part : {R"("ratio": 1.25,)", R"("verdict": "slower")", R"("cant_tell": 0)",
                           R"("passed": false)", R"("gl_device": "Card GL")"}) {
    EXPECT_THAT(output(), HasSubstr(part));
  }
  EXPECT_EQ(run({timed("a", 125)}, std::nullopt, "markdown"), kExitOk);
  EXPECT_THAT(output(), HasSubstr("| 100.0 | 125.0 | 1.250 | 1.222 to 1.279 | slower  |\n"));
}

TEST_F(CompareCommand, NeverReplacesAnInput) {
  const std::string path = folder_.file("a.json", to_json_text({}));
  EXPECT_THROW(run_compare({{path, path}, "table", std::nullopt, path}), BadInput);
}

}  // namespace
}  // namespace glclbench
