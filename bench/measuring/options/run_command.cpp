#include "bench/measuring/options/run_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/records/filter.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {
namespace {

constexpr const char* kRunSummary =
    "Measures the routes from an OpenGL texture into OpenCL, and checks that each\n"
    "delivers the right pixels.";

constexpr const char* kRunFooter =
    R"(A LIST is comma-separated, ignores letter case, and may be `all`.

Commands (each has its own --help):
  run       measure; the default
  devices   list the GL and CL devices
  doctor    find out why sharing fails
  show      print the tables of a result file again
  compare   compare result files
  report    make a page of charts from result files
  csv       print result files as CSV

Examples:
  glclbench --preset quick
  glclbench --size 1080p,4k --format rgba8,rgba16f --budget 60fps
  glclbench --strategy mapped-pbo --mode throughput --depth 1,3
  glclbench --input new.png --reference old.png --save-diff diff.png
  glclbench --gl all --cl all --label "new driver" --out new.json
  glclbench compare old.json new.json --fail-slower 10

Exit codes:
  0    something was measured, and every case is ok or unsupported
  1    a case failed, or the results could not be written
  2    bad option or input file
  3    nothing could be measured, or --require was not met
  4    compare --fail-slower found a slower or newly failing case
  130  interrupted; finished cases are saved)";

OptionRule name_list_rule(const char* option, Names& target, const Names& known) {
  return {option, "LIST", fmt::format("{}", fmt::join(known, ", ")),
          [&target, known](const std::string& text) { target = parse_names(text, known); }};
}

Names parse_devices(const std::string& text) {
  Names devices;
  std::set<std::string> seen;
  for (const std::string& item : split_list(text)) {
    const std::string key = lower_case(item);
    if (seen.insert(key).second) devices.push_back(key == "all" ? key : item);
  }
  return devices;
}

Names parse_contexts(const std::string& text) {
  const Names kinds = {"glfw", "egl"};
  const Names names = parse_names(text, kinds, {"both", "auto"});
  if (names == Names{"auto"}) return {};
  if (std::count(names.begin(), names.end(), "auto") > 0) {
    throw BadInput("give auto alone, or glfw, egl or both");
  }
  return std::count(names.begin(), names.end(), "both") > 0 ? kinds : names;
}

double parse_timeout(const std::string& text) {
  const double seconds = parse_seconds(text);
  if (seconds <= 0) throw BadInput(as_typed(text) + " leaves no time; give more than 0 seconds");
  return seconds;
}

void set_min_time(RunOptions& run, const std::string& text) {
  const std::string word = lower_case(trimmed(text));
  run.exact_samples.reset();
  run.min_time_s.reset();
  if (word.ends_with('x')) {
    run.exact_samples = parse_whole(word.substr(0, word.size() - 1), 1, kMaxExactSamples);
  } else {
    run.min_time_s = parse_seconds(text);
  }
}

OptionGroup case_options(RunOptions& run, const Vocabulary& vocabulary) {
  Names formats;
  for (const Format& format : kFormats) formats.emplace_back(format.name);
  return {"What to measure",
          {{"--preset", "NAME", "quick, default or full; other options override it",
            [&run](const std::string& text) {
              run.preset = parse_name(text, {"quick", "default", "full"});
            }},
           name_list_rule("--strategy", run.strategies, vocabulary.strategies),
           name_list_rule("--workload", run.workloads, vocabulary.workloads),
           name_list_rule("--format", run.formats, formats),
           name_list_rule("--mode", run.modes, {"latency", "throughput"}),
           {"--size", "LIST", "512, 1920x1080, 720p, 1080p, 1440p, 4k, 8k, 256..4096 (doubling)",
            stored_in(run.sizes, parse_sizes)},
           {"--depth", "LIST",
            fmt::format("frames in flight in throughput mode, 1 to {} (default 3)", kMaxDepth),
            stored_in(run.depths, parse_depths)},
           {"--threshold", "NUMBER", "the difference that changed-region lets pass (default 0)",
            stored_in(run.threshold, parse_amount)},
           {"--seed", "NUMBER", "chooses the generated frames (default 1)",
            [&run](const std::string& text) {
              run.seed = parse_whole(text, 0, std::numeric_limits<std::uint32_t>::max());
            }},
           {"--input", "FILE", "your own frame, as PNG or JPEG", stored_in(run.input)},
           {"--reference", "FILE", "the image to compare it with", stored_in(run.reference)}}};
}

OptionGroup device_options(RunOptions& run) {
  return {
      "Where",
      {{"--gl", "LIST", "GL devices: an index from `glclbench devices`, part of a name, or a UUID",
        stored_in(run.gl, parse_devices)},
       {"--cl", "LIST", "CL devices: an index, part of a name, or a UUID",
        stored_in(run.cl, parse_devices)},
       {"--context", "LIST", "glfw, egl, both, or auto (default)",
        stored_in(run.contexts, parse_contexts)},
       {"--split", "LIST", "divide each frame's rows among CL devices by weight: 0:3,1:1, or auto",
        stored_in(run.split, parse_split)}}};
}

OptionGroup result_options(RunOptions& run, const Vocabulary& vocabulary) {
  return {
      "Results",
      {{"--out", "FILE", "the result file, - for standard output (default: a new one in results/)",
        stored_in(run.out)},
       {"--label", "TEXT", "names this run in comparisons and charts", stored_in(run.label)},
       {"--save-diff", "FILE", "a PNG file for the difference of --input and --reference",
        stored_in(run.save_diff)},
       {"--budget", "TIME", "say which routes fit at p95: 16.7ms, 500us, 1s, 60fps",
        stored_in(run.budget_us, parse_budget_us)},
       {"--require", "LIST", "strategies that must be measured, or hardware; else exit 3",
        [&run, &vocabulary](const std::string& text) {
          run.require = parse_names(text, vocabulary.strategies, {"hardware"});
        }},
       {"--timeout", "SECONDS", "time without progress before a case is given up (default 30)",
        stored_in(run.timeout_s, parse_timeout)}}};
}

OptionGroup benchmark_options(RunOptions& run) {
  return {"Google Benchmark's flags",
          {{"--benchmark_filter", "REGEX",
            "only cases whose name matches; after a leading -, only the others",
            [&run](const std::string& text) {
              const NameFilter valid(text);
              run.filter = text;
            }},
           {"--benchmark_repetitions", "N",
            fmt::format("passes over the cases, 1 to {}", kMaxRepetitions),
            [&run](const std::string& text) {
              run.repetitions = parse_whole(text, 1, kMaxRepetitions);
            }},
           {"--benchmark_min_time", "TIME",
            "least measured time of a case in each repetition (0.5, 0.5s), or its samples (20x)",
            [&run](const std::string& text) { set_min_time(run, text); }},
           {"--benchmark_list_tests", "", "print the names of the cases and measure nothing",
            stored_in(run.list_tests, parse_switch)},
           {"--benchmark_out", "FILE", "the result file, with a benchmarks row per repetition",
            stored_in(run.benchmark_out)},
           {"--benchmark_out_format", "NAME", "json, the only format",
            [](const std::string& text) { parse_name(text, {"json"}); }},
           {"--benchmark_format", "NAME", "console (default), or json on standard output",
            [&run](const std::string& text) {
              run.json_to_stdout = parse_name(text, {"console", "json"}) == "json";
            }}}};
}

void check_combination(const RunOptions& run) {
  if (run.input.empty() != run.reference.empty()) {
    throw BadInput(run.input.empty() ? "--reference needs --input, the image to compare with it"
                                     : "--input needs --reference, the image to compare it with");
  }
  if (!run.input.empty() && !run.sizes.empty()) {
    throw BadInput("--size conflicts with --input and --reference, which set the size; omit it");
  }
  if (run.save_diff.empty()) return;
  if (run.input.empty()) throw BadInput("--save-diff needs --input and --reference");
  if (run.save_diff == run.out || run.save_diff == run.benchmark_out ||
      (run.save_diff == "-" && run.json_to_stdout)) {
    throw BadInput(fmt::format("--save-diff: the results go to {} too; choose another name",
                               as_typed(run.save_diff)));
  }
}

}  // namespace

Command parse_run_command(const Names& arguments, const Vocabulary& vocabulary) {
  RunOptions run;
  const Syntax syntax = {"run",
                         "",
                         kRunSummary,
                         {case_options(run, vocabulary), device_options(run),
                          result_options(run, vocabulary), benchmark_options(run)},
                         kRunFooter};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  check_combination(run);
  return run;
}

}  // namespace glclbench
