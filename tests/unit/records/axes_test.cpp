// Whatever the table of axes holds, every key, name and file tells its values apart.
#include "bench/results/axes.hpp"
#include "bench/base/lists.hpp"

#include <gmock/gmock.h>

#include <set>

#include "bench/results/file/result_file.hpp"
#include "bench/results/records/catalogue.hpp"
#include "bench/results/records/filter.hpp"
#include "bench/results/records/repeat_command.hpp"
#include "platform/system.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;

CaseRecord changed_in(const Axis& axis) {
  CaseRecord record = sample_case("a", {1});
  set_axis(axis, record, axis.is_time() ? "0.007ms" : "7");
  return record;
}

TEST(Axes, CoverEveryMemberOfACase) {
  std::size_t bytes = sizeof(decltype(Case::foreign));
  const Case any;
  for (const Axis& axis : all_axes()) {
    bytes += visit_value(axis, any, [](const auto& value) { return sizeof value; });
  }
  EXPECT_LT(sizeof(Case) - bytes, alignof(Case));
}

TEST(Axes, EachReachesTheKeysTheNameTheFileAndTheCommand) {
  const Case plain = sample_case("a", {1});
  for (const Axis& axis : all_axes()) {
    SCOPED_TRACE(axis.field);
    const CaseRecord record = changed_in(axis);
    const Results read = parse_results(to_json_text(sample_results({record})), "a.json");
    EXPECT_EQ(Case(read.cases.at(0)), Case(record));
    EXPECT_EQ(without(record, {axis.member}), without(plain, {axis.member}));
    EXPECT_EQ(job_of(record) == job_of(plain), axis.role == Axis::kRoute);
    EXPECT_EQ(series_key(record) == series_key(plain),
              axis.role == Axis::kRoute || axis.role == Axis::kSize);
    if (axis.option.empty()) continue;
    EXPECT_NE(case_stem(record), case_stem(plain));
    EXPECT_THAT(repeat_command(read, record),
                HasSubstr(fmt::format(" --{} {} ", axis.option, axis_text(axis, record))));
  }
}

TEST(Axes, AddNothingToANameAtTheirDefaults) {
  Case of{"a", "changed-region", "r8", 3, 5, "throughput", 3, 0.0};
  EXPECT_EQ(case_stem(of), "a/changed-region/r8/3x5/throughput/depth:3");
  of.threshold = 0.5;
  of.render_time_us = 4000;
  of.texture = "cube";
  EXPECT_EQ(
      case_stem(of),
      "a/changed-region/r8/3x5/throughput/depth:3/threshold:0.5/render-time:4ms/texture:cube");
}

TEST(RepeatCommand, NamesTheUsersFilesSafely) {
  Results results = sample_results({sample_case("a", {1})});
  results.context.inputs = {
      {"input", "a b.png", "1"}, {"reference", "a b.png", "2"}, {"kernel", "-k.cl", "3"}};
  CaseRecord& record = results.cases[0];
  record.input = "1-2";
  EXPECT_THAT(
      repeat_command(results, record),
      HasSubstr(this_system().shell == Shell::kPosix
                    ? "latency --input 'input/a b.png' --reference 'reference/a b.png' --gl 0"
                    : R"(latency --input "input/a b.png" --reference "reference/a b.png" --gl 0)"));
  record.kernel = "3";
  EXPECT_THAT(repeat_command(results, record), HasSubstr(" --kernel ./-k.cl "));
  EXPECT_THAT(repeat_command(results, record, {{"kernel", "my/k.cl"}}), HasSubstr(" my/k.cl "));
}

TEST(Catalogue, GivesEveryStrategyAColourOfItsOwn) {
  Results results;
  results.strategies = {{"theirs", "host", "", "#123456", "star"}, {"odd", "", "", "red;x", "<"}};
  for (int i = 0; i < 300; ++i) results.cases.push_back(sample_case(std::to_string(i), {1}));
  results = parse_results(to_json_text(results), "a.json");
  std::set<std::string> colours;
  for (const StrategyRecord& strategy : results.strategies) {
    EXPECT_TRUE(NameFilter("^#[0-9a-fA-F]{6}$").passes(strategy.colour)) << strategy.colour;
    EXPECT_TRUE(colours.insert(strategy.colour).second) << strategy.name;
  }
  EXPECT_EQ(results.strategies[0].colour, "#123456");
  EXPECT_EQ(results.strategies[1].marker, "circle");
  EXPECT_NE(entry_named(results.strategies, "299"), nullptr);
  EXPECT_EQ(entry_named(results.strategies, "shared-image")->example, "shared-image");
  EXPECT_TRUE(entry_named(results.stages, "gl_readback")->copies);
  EXPECT_EQ(entry_named(results.limit_kinds, "pinned_upload")->label, "pinned");
}

}  // namespace
}  // namespace glclbench
