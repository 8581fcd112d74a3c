#include "bench/measuring/options/options.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bench/base/exit_code.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/records/filter.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;
using Sizes = std::vector<Size>;

Command parsed(const Words& arguments) {
  return parse_command_line(
      arguments, {{"shared-image", "pbo-write", "gl-compute"}, {"abs-diff", "tile-sad"}, "1.2.3"});
}

template <typename Options = RunOptions>
Options options(const Words& arguments) {
  return std::get<Options>(parsed(arguments));
}

std::string refusal(const Words& arguments) {
  try {
    parsed(arguments);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "(accepted)";
}

void expect_refused(const std::string& option, const Words& values, const std::string& hint) {
  for (const std::string& value : values) {
    const std::string message = refusal({option, value});
    EXPECT_TRUE(message.starts_with(option) && message.find(hint) != std::string::npos)
        << option << " " << value << ": " << message;
  }
}

TEST(Run, LeavesTheChoiceToThePreset) {
  const RunOptions run = options({});
  EXPECT_EQ(run.preset, "default");
  EXPECT_TRUE(!run.axes.contains("strategy") && run.sizes.empty() && run.contexts.empty() &&
              !run.split);
  EXPECT_EQ(run.axes.at("depth"), Words{"3"});
  EXPECT_EQ(run.timeout_s, 30);
}

TEST(Run, ReadsListsInAnyCaseAndSpacing) {
  const RunOptions run =
      options({"run", "--strategy", " PBO-Write , gl-compute", "--strategy=all", "--format=R8,r8",
               "--workload", "ALL", "--mode", "Throughput", "--preset", "Quick", "--depth", "4,1,4",
               "--require", "Hardware,pbo-write"});
  EXPECT_EQ(run.axes.at("strategy"), (Words{"pbo-write", "gl-compute", "shared-image"}));
  EXPECT_EQ(run.axes.at("format"), Words{"r8"});
  EXPECT_EQ(run.axes.at("workload"), (Words{"abs-diff", "tile-sad"}));
  EXPECT_EQ(run.axes.at("mode"), Words{"throughput"});
  EXPECT_EQ(run.preset, "quick");
  EXPECT_EQ(run.axes.at("depth"), (Words{"4", "1"}));
  EXPECT_EQ(run.require, (Words{"hardware", "pbo-write"}));
  EXPECT_EQ(options({"--require", "all"}).require.size(), 3U);
  EXPECT_EQ(options({"--depth", "all"}).axes.at("depth").size(), 16U);
}

TEST(Run, ReadsDevicesAndContexts) {
  const RunOptions run = options({"--gl", "llvmpipe (LLVM 15, 256 bits), 1", "--cl", "PoCL,ALL"});
  EXPECT_EQ(run.gl, (Words{"llvmpipe (LLVM 15, 256 bits)", "1"}));
  EXPECT_EQ(run.cl, (Words{"PoCL", "all"}));
  EXPECT_EQ(options({"--context", "both"}).contexts, (Words{"glfw", "egl"}));
  EXPECT_EQ(options({"--context", "EGL"}).contexts, Words{"egl"});
  EXPECT_EQ(options({"--context", "auto"}).contexts, Words{});
  expect_refused("--context", {"auto,egl"}, "auto alone");
}

TEST(Run, ReadsNumbersAndText) {
  const RunOptions run = options({"--threshold", "0.25", "--seed", "4294967295", "--timeout", "1.5",
                                  "--label", "a", "--label", "[b, c]", "--out", "-"});
  EXPECT_EQ(run.axes.at("threshold"), Words{"0.25"});
  EXPECT_EQ(run.seed, 4294967295U);
  EXPECT_EQ(run.timeout_s, 1.5);
  EXPECT_EQ(run.label, "[b, c]");
  EXPECT_EQ(run.out, "-");
  expect_refused("--threshold", {"-1", "nan", "inf", "1e999", "0,5", "1x"}, "0.5");
  expect_refused("--seed", {"-1", "4294967296", "1.5"}, "0 to 4294967295");
  expect_refused("--depth", {"0", "17", "2,x"}, "1 to 16");
  expect_refused("--timeout", {"0", "-1", "1e300", "soon"}, "seconds");
}

TEST(Run, RefusesEmptyAndMissingValues) {
  for (const char* option : {"--size", "--out", "--label", "--gl", "--benchmark_filter"}) {
    expect_refused(option, {"", " ", "--preset"}, "needs a value");
    EXPECT_THAT(refusal({option}), HasSubstr("needs a value"));
    EXPECT_THAT(refusal({std::string(option) + "=", "8"}), HasSubstr("needs a value"));
  }
  expect_refused("--strategy", {",", "pbo-write,", "all,,all"}, "empty item");
}

TEST(Run, ChecksImageOptionsTogether) {
  const RunOptions run = options({"--input", "a", "--reference", "b", "--save-diff", "d"});
  EXPECT_EQ(run.input + run.reference + run.save_diff, "abd");
  expect_refused("--input", {"a"}, "needs --reference");
  expect_refused("--reference", {"a"}, "requires --input");
  expect_refused("--save-diff", {"a"}, "requires --reference");
  EXPECT_THAT(refusal({"--input=a", "--reference=b", "--size=8"}),
              HasSubstr("--size excludes --input"));
  EXPECT_THAT(refusal({"--input=a", "--reference=b", "--save-diff=-", "--out=-"}),
              HasSubstr("choose another name"));
}

TEST(Run, ReadsRenderTimesWhichSelectThroughput) {
  const RunOptions run = options({"--render-time", "4ms, 0,4000US,0.25 ms,1s,0ms"});
  EXPECT_EQ(run.axes.at("render-time"), (Words{"4ms", "0", "0.25ms", "1000ms"}));
  EXPECT_EQ(run.axes.at("mode"), Words{"throughput"});
  EXPECT_EQ(options({"--render-time=1ms", "--mode=all"}).axes.at("mode").size(), 2U);
  expect_refused("--render-time", {"4", "-1ms", "2s", "0.1us", "nanms", "60fps"}, "such as 4ms");
}

TEST(Run, ReadsTheNamedAxesFromTheirTable) {
  const RunOptions run = options({"--texture=MSAA,all", "--render=draw", "--direction=Round-Trip"});
  EXPECT_EQ(run.axes.at("texture"),
            (Words{"msaa", "2d", "array", "cube", "3d", "rectangle", "mip", "renderbuffer"}));
  EXPECT_EQ(run.axes.at("render"), Words{"draw"});
  EXPECT_EQ(run.axes.at("direction"), Words{"round-trip"});
  expect_refused("--texture", {"cubemap"}, "mean cube?");
}

TEST(Run, TakesGlsSpellingsOfFormats) {
  EXPECT_EQ(
      parse_formats("GL_RGB8,gl_rgba8,rgb8,GL_DEPTH24_STENCIL8,RGB10_A2,GL_DEPTH_COMPONENT32F"),
      (Words{"rgb8", "rgba8", "depth24-stencil8", "rgb10-a2", "depth32f"}));
  expect_refused("--format", {"GL_R32UI"}, "accepted: rgba8");
}

TEST(Run, AKernelIsTheWorkloadUserAndNeedsNoReference) {
  EXPECT_EQ(options({"--kernel=k", "--input=a"}).axes.at("workload"), Words{"user"});
  EXPECT_EQ(options({"--kernel=k", "--workload=tile-sad,user"}).axes.at("workload"),
            (Words{"user", "tile-sad"}));
  expect_refused("--workload", {"user"}, "needs --kernel");
  EXPECT_THAT(refusal({"--kernel=k", "--input=a", "--workload=abs-diff"}),
              HasSubstr("needs --reference"));
}

TEST(Sizes, ComeInEveryForm) {
  EXPECT_EQ(parse_sizes("1, 5x3,7X2 ,9×4,5x3"), (Sizes{{1, 1}, {5, 3}, {7, 2}, {9, 4}}));
  EXPECT_EQ(parse_sizes("720p,1080P,4K,8k"),
            (Sizes{{1280, 720}, {1920, 1080}, {3840, 2160}, {7680, 4320}}));
  EXPECT_EQ(parse_sizes("300..1300"), (Sizes{{300, 300}, {600, 600}, {1200, 1200}}));
  EXPECT_EQ(parse_sizes("all"), parse_sizes("256,512,1024,2048,4096,1920x1080,3840x2160"));
  EXPECT_EQ(options({"--size", "8", "--size", "4..8"}).sizes, (Sizes{{8, 8}, {4, 4}}));
  expect_refused("--size", {"x", "5x", "-5", "1.5", "1x2x3", "..", "1...4", "5k"}, "1920x1080");
  expect_refused("--size", {"64..8"}, "8..64");
}

TEST(Sizes, StopAtTheLimits) {
  EXPECT_EQ(parse_sizes("16384,32768x8192"), (Sizes{{16384, 16384}, {32768, 8192}}));
  expect_refused("--size", {"0", "0..8", "32769x1", "1x4294967297", "99999999999999999999"},
                 "1 to 32768");
  expect_refused("--size", {"16385", "32768x8193", "256..32768"}, "268435456");
}

TEST(Budget, NeedsAUnit) {
  EXPECT_DOUBLE_EQ(parse_budget_us("16.7ms"), 16'700);
  EXPECT_EQ(parse_budget_us("500us"), 500);
  EXPECT_EQ(parse_budget_us("500 µs"), 500);
  EXPECT_EQ(parse_budget_us("1S"), 1e6);
  EXPECT_EQ(options({"--budget", "50fps"}).budget_us, 20'000);
  expect_refused("--budget", {"16", "ms", "0ms", "0fps", "-1s", "infs", "1e308s", "1e-305fps"},
                 "16.7ms");
}

TEST(Split, ReadsBackFromItsText) {
  EXPECT_EQ(parse_split(" 2 : 0.5, 0:3").shares, (std::vector<SplitShare>{{2, 0.5}, {0, 3}}));
  EXPECT_EQ(to_text(parse_split("0:3.0,1:1")), "0:3,1:1");
  EXPECT_EQ(to_text(parse_split("AUTO")), "auto");
  EXPECT_TRUE(options({"--split", "auto"}).split.has_value());
  expect_refused("--split", {"0:1", "0,1", "0:0,1:1", "-1:1,0:1", "0:nan,1:1", "0:1e308,1:1e308"},
                 "0:3,1:1");
  expect_refused("--split", {"1:1,01:2"}, "twice");
}

TEST(Misspelling, GetsTheNearestName) {
  expect_refused("--strategy", {"shared_image", "sahred-image", "shared"}, "mean shared-image?");
  expect_refused("--format", {"rgba32"}, "mean rgba32f?");
  expect_refused("--size", {"1080i"}, "mean 1080p?");
  expect_refused("--mode", {"zzz"}, "'zzz'; accepted: latency, throughput, paced, all");
  expect_refused("--mode", {"\x1b[2J"}, "\\x1b[2J");
  EXPECT_THAT(refusal({"--stratgy=all"}), HasSubstr("mean --strategy?"));
  EXPECT_THAT(refusal({"-size", "8"}), HasSubstr("mean --size?"));
  EXPECT_THAT(refusal({"--benchmark-filter=a"}), HasSubstr("mean --benchmark_filter?"));
  EXPECT_THAT(refusal({"docter"}), HasSubstr("mean doctor?"));
  EXPECT_THAT(refusal({"--size", "8", "16"}), HasSubstr("unexpected argument '16'"));
}

TEST(Filters, ArePosixExtendedExpressions) {
  const std::string name = "mapped-pbo/abs-diff/rgba8/1920x1080/latency";
  for (const char* filter : {"", "all", "^mapped", "-^pbo", "[[:digit:]]{4}x", "/(r8|rgba8)/",
                             "\\<pbo\\>", "[^/]+$", "^\\w+-pbo", "(.*)*y", "-ü"}) {
    EXPECT_TRUE(NameFilter(filter).passes(name)) << filter;
  }
  for (const char* filter : {"MAPPED", "-pbo", "[0-9]{5}", "1920\\.", "(.*)*z", "日"}) {
    EXPECT_FALSE(NameFilter(filter).passes(name)) << filter;
  }
}

TEST(Filters, ThatWouldTakeGigabytesOrForEverAreRefused) {
  for (const std::string option : {"--filter", "--benchmark_filter"}) {
    for (const char* filter : {"(.{0,255}){0,255}x", "-((a{99,}){9}){9}", ".{255}?{255}",
                               "xy{99999999,}", "(.{255}[)]\\)[[:alpha:])][])][a:]){,255}"}) {
      EXPECT_THAT(refusal({option + "=" + filter}), HasSubstr("written out")) << filter;
    }
    EXPECT_THAT(refusal({"csv", "a", option, "(.*)*\\1\\1x"}), HasSubstr("back-reference"));
  }
  for (const char* filter :
       {"^.{0,255}/[a-z0-9-]{1,255}/.{0,255}$", "([0-9]{3,4}x?){2}", "[{]{0,255}\\{{0,255}a"}) {
    EXPECT_TRUE(NameFilter(filter).passes("a/b/1920x1080")) << filter;
  }
}

BenchmarkFlags flags(const Words& arguments) { return options(arguments).benchmark; }

TEST(BenchmarkFlags, KeepTheirSpellings) {
  const BenchmarkFlags given =
      flags({"--benchmark_filter=-pbo|gl", "--benchmark_repetitions=100", "--benchmark_out=b",
             "--benchmark_list_tests", "--benchmark_out_format=csv", "--benchmark_format=json",
             "--benchmark_context=a=1,b=x=y", "--benchmark_min_warmup_time=0.25"});
  EXPECT_EQ(given.filter, "-pbo|gl");
  EXPECT_EQ(given.repetitions, 100);
  EXPECT_EQ(given.out + given.out_format + given.format, "bcsvjson");
  EXPECT_EQ(given.context, (std::map<std::string, std::string>{{"a", "1"}, {"b", "x=y"}}));
  EXPECT_EQ(given.min_warm_up_s, 0.25);
  EXPECT_TRUE(given.list_tests);
  for (const std::string yes : {"true", "T", "yes", "y", "On", "1"}) {
    EXPECT_TRUE(flags({"--benchmark_list_tests=" + yes}).list_tests) << yes;
  }
  for (const std::string no : {"false", "F", "no", "n", "Off", "0"}) {
    EXPECT_FALSE(flags({"--benchmark_list_tests=" + no}).list_tests) << no;
  }
  EXPECT_EQ(flags({"--benchmark_min_time=0.5"}).min_time_s, 0.5);
  EXPECT_EQ(flags({"--benchmark_min_time=0.5s"}).min_time_s, 0.5);
  EXPECT_EQ(flags({"--benchmark_min_time=20x"}).exact_samples, 20);
  EXPECT_EQ(flags({"--benchmark_color=no"}).colour, false);
  EXPECT_EQ(flags({"--benchmark_color=auto"}).colour, std::nullopt);
  expect_refused("--benchmark_min_time", {"0x", "1.5x", "-1", "nan"}, "is not a");
  expect_refused("--benchmark_repetitions", {"0", "101"}, "1 to 100");
  expect_refused("--benchmark_filter", {"(", "-[a"}, "regular expression");
  expect_refused("--benchmark_format", {"xml"}, "console, json, csv");
  expect_refused("--benchmark_context", {"a", "=1"}, "KEY=VALUE");
  expect_refused("--benchmark_context", {"a=1,a=2"}, "twice");
}

TEST(BenchmarkFlags, ADryRunOverridesTheOthers) {
  const BenchmarkFlags dry =
      flags({"--benchmark_dry_run", "--benchmark_repetitions=9", "--benchmark_min_time=5s"});
  EXPECT_EQ(dry.repetitions, 1);
  EXPECT_EQ(dry.exact_samples, 1);
  EXPECT_EQ(flags({"--benchmark_dry_run=false"}).repetitions, std::nullopt);
}

TEST(BenchmarkFlags, ThatCannotApplyLeaveANote) {
  EXPECT_THAT(options({"--benchmark_perf_counters=CYCLES", "--v=1", "--v=2"}).notes,
              testing::ElementsAre(HasSubstr("--benchmark_perf_counters has no effect"),
                                   HasSubstr("--v has no effect")));
}

TEST(Filter, SearchesAndNegates) {
  const std::string name = "pbo-write/abs-diff/256x256";
  for (const char* filter : {"", "all", ".", "diff", "^(gl|pbo)-.*[0-9]{3}$", "-shared"}) {
    EXPECT_TRUE(NameFilter(filter).passes(name)) << filter;
  }
  for (const char* filter : {"^diff", "PBO", "-pbo", "-", "(.*)*z"}) {
    EXPECT_FALSE(NameFilter(filter).passes(name)) << filter;
  }
}

TEST(Commands, TakeTheirOwnOptions) {
  EXPECT_TRUE(options<DevicesOptions>({"devices", "--json"}).json);
  EXPECT_EQ(options<DoctorOptions>({"doctor", "--explain", "-34"}).explain, "-34");
  EXPECT_EQ(options<ShowOptions>({"show", "--budget", "1ms", "a"}).budget_us, 1000);
  EXPECT_EQ(options<ReportOptions>({"report", "a", "--out", "p", "b"}).files, (Words{"a", "b"}));
  EXPECT_EQ(options<CsvOptions>({"csv", "[a,b]", "run", "--", "--out="}).files,
            (Words{"[a,b]", "run", "--out="}));
  const auto compare =
      options<CompareOptions>({"compare", "a", "--markdown", "b", "--fail-slower", "7.5%"});
  EXPECT_EQ(compare.files, (Words{"a", "b"}));
  EXPECT_EQ(compare.format, "markdown");
  EXPECT_EQ(compare.fail_slower_percent, 7.5);
  EXPECT_EQ(compare.out, "-");
  EXPECT_TRUE(options<CompareOptions>({"COMPARE", "a", "b", "--strict"}).strict);
  EXPECT_EQ(options<ExampleOptions>({"example"}).name, "");
  EXPECT_EQ(options<ExampleOptions>({"example", "Mapped-PBO"}).name, "mapped-pbo");
}

TEST(Commands, ThatReadFilesTakeAFilterInEitherSpelling) {
  for (const std::string filter : {"--filter=-x", "--benchmark_filter=-x"}) {
    EXPECT_EQ(options<ShowOptions>({"show", "a", filter}).filter, "-x");
    EXPECT_EQ(options<CompareOptions>({"compare", filter, "a", "b"}).filter, "-x");
    EXPECT_EQ(options<ReportOptions>({"report", "a", "--out=p", filter}).filter, "-x");
    EXPECT_EQ(options<CsvOptions>({"csv", "a", filter}).filter, "-x");
  }
  EXPECT_THAT(refusal({"csv", "a", "--filter=("}), HasSubstr("regular expression"));
}

TEST(Commands, SayWhatIsMissing) {
  EXPECT_THAT(refusal({"compare", "a"}), HasSubstr("two result files"));
  EXPECT_THAT(refusal({"compare", "a", "b", "--json", "--format=table"}), HasSubstr("choose one"));
  EXPECT_THAT(refusal({"report", "a"}), HasSubstr("--out is required"));
  EXPECT_THAT(refusal({"show", "a", "b"}), HasSubstr("exactly one"));
  EXPECT_THAT(refusal({"csv"}), HasSubstr("needs a result file"));
  EXPECT_THAT(refusal({"csv", ""}), HasSubstr("empty"));
  EXPECT_THAT(refusal({"devices", "--size=8"}), HasSubstr("glclbench devices --help"));
}

TEST(Commands, HaveHelpAndAVersion) {
  const std::string help = options<PrintText>({"--help"}).text;
  for (const char* part : {"Examples:", "Exit codes:", "gl-compute", "--benchmark_filter"}) {
    EXPECT_THAT(help, HasSubstr(part));
  }
  EXPECT_THAT(options<PrintText>({"compare", "-h"}).text, HasSubstr("A.json B.json..."));
  EXPECT_THAT(options<PrintText>({"help", "doctor"}).text, HasSubstr("--explain CODE"));
  EXPECT_EQ(options<PrintText>({"--version"}).text, "glclbench 1.2.3\n");
}

}  // namespace
}  // namespace glclbench
