// Every flag in the --help of Google Benchmark 1.7 to 1.9, each with its environment variable.
#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {
namespace {

void set_min_time(BenchmarkFlags& flags, const std::string& text) {
  const std::string word = lower_case(trimmed(text));
  flags.exact_samples.reset();
  flags.min_time_s.reset();
  if (word.ends_with('x')) {
    flags.exact_samples = parse_whole(word.substr(0, word.size() - 1), 1, kMaxExactSamples);
  } else {
    flags.min_time_s = parse_seconds(text);
  }
}

std::map<std::string, std::string> parse_context(const std::string& text) {
  std::map<std::string, std::string> pairs;
  for (const std::string& item : split_list(text)) {
    const std::size_t equals = item.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw BadInput(as_typed(item) + " is not KEY=VALUE");
    }
    if (!pairs.emplace(item.substr(0, equals), item.substr(equals + 1)).second) {
      throw BadInput(fmt::format("the key {} is given twice", as_typed(item.substr(0, equals))));
    }
  }
  return pairs;
}

std::optional<bool> parse_colour(const std::string& text) {
  const Names yes = {"true", "yes", "on", "1", "t", "y"};
  Names known = {"auto", "false", "no", "off", "0", "f", "n"};
  known.insert(known.begin() + 1, yes.begin(), yes.end());
  const std::string name = parse_name(text, known);
  if (name == "auto") return std::nullopt;
  return contains(yes, name);
}

Apply one_of(std::string& target, const Names& known) {
  return [&target, known](const std::string& text) { target = parse_name(text, known); };
}

void add_sampling_flags(CLI::App& command, BenchmarkFlags& flags) {
  add_filter(command, "--benchmark_filter,--filter", flags.filter);
  command.add_flag("--benchmark_list_tests", flags.list_tests,
                   "print the names of the cases and measure nothing");
  add_value(command, "--benchmark_repetitions", "N",
            fmt::format("passes over the cases, 1 to {}", kMaxRepetitions),
            [&flags](const std::string& text) {
              flags.repetitions = parse_whole(text, 1, kMaxRepetitions);
            });
  add_value(command, "--benchmark_min_time", "TIME",
            "least measured time of a case in each repetition (0.5, 0.5s), or its samples (20x)",
            [&flags](const std::string& text) { set_min_time(flags, text); });
  add_value(command, "--benchmark_min_warmup_time", "TIME",
            "least untimed running of a case before each repetition",
            stored_in(flags.min_warm_up_s, parse_seconds));
  // Options are applied in the order in which they are declared, so this overrides those above.
  command.add_flag_callback(
      "--benchmark_dry_run",
      [&flags] {
        set_min_time(flags, "1x");
        flags.repetitions = 1;
        flags.min_warm_up_s = 0;
      },
      "one repetition of one sample, whatever the other flags say");
  command.add_flag("--benchmark_enable_random_interleaving", flags.random_order,
                   "shuffle the cases that share their frames, instead of rotating them");
}

void add_output_flags(CLI::App& command, BenchmarkFlags& flags) {
  const Names formats = {"console", "json", "csv"};
  add_value(command, "--benchmark_format", "NAME",
            "of standard output: console (default), json, csv", one_of(flags.format, formats));
  add_text(command, "--benchmark_out", "FILE", "a further file, with a row for each repetition",
           flags.out);
  add_value(command, "--benchmark_out_format", "NAME", "of that file: json (default), console, csv",
            one_of(flags.out_format, formats));
  command.add_flag("--benchmark_report_aggregates_only", flags.report_aggregates_only,
                   "rows for the mean, median, stddev and cv only");
  command.add_flag("--benchmark_display_aggregates_only", flags.display_aggregates_only,
                   "the same, on standard output only");
  add_value(command, "--benchmark_time_unit", "NAME", "of those rows: ns, us (default), ms, s",
            one_of(flags.time_unit, {"ns", "us", "ms", "s"}));
  command.add_flag("--benchmark_counters_tabular", flags.counters_tabular,
                   "a column for each counter in the library's table");
  add_value(command, "--benchmark_color", "NAME", "auto (default), true or false",
            stored_in(flags.colour, parse_colour));
  add_value(command, "--benchmark_context", "LIST", "KEY=VALUE pairs for the file's context",
            stored_in(flags.context, parse_context));
}

void add_idle_flag(CLI::App& command, const std::string& name, const std::string& value,
                   const std::string& why, Names& notes) {
  add_value(command, name, value, "accepted, and has no effect",
            [=, &notes](const std::string& /*text*/) {
              const std::string note = fmt::format("{} has no effect: {}", name, why);
              if (notes.empty() || notes.back() != note) notes.push_back(note);
            });
}

}  // namespace

void add_benchmark_flags(CLI::App& command, RunOptions& run) {
  command.option_defaults()->group("Google Benchmark's flags (or BENCHMARK_FILTER and so on)");
  add_sampling_flags(command, run.benchmark);
  add_output_flags(command, run.benchmark);
  add_idle_flag(command, "--benchmark_perf_counters", "LIST",
                "a CPU's counters miss the work of the GPU and of the drivers' threads", run.notes);
  add_idle_flag(command, "--v", "N", "set GLCLBENCH_DRIVER_OUTPUT=1 to see what the drivers print",
                run.notes);
  for (CLI::Option* option : command.get_options()) {
    const std::string name = option->get_lnames().front();
    if (name.starts_with("benchmark_")) option->envname(upper_case(name));
  }
}

}  // namespace glclbench
