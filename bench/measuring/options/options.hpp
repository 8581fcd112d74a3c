// What the user asked for, checked and with every name in its canonical spelling.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench/measuring/options/kernel_values.hpp"
#include "bench/presenting/commands.hpp"
#include "gpu/format.hpp"

namespace glclbench {

inline constexpr int kMaxSide = 32'768;
inline constexpr std::size_t kMaxPixels = std::size_t{1} << 28;

// The workload that runs the kernel of --kernel.
inline constexpr const char* kUserWorkload = "user";

struct SplitShare {
  int device = 0;  // a CL device's index
  double weight = 0;
  bool operator==(const SplitShare&) const = default;
};

// Two devices or more, each once, with positive weights; no shares stands for `auto`.
struct Split {
  std::vector<SplitShare> shares;
};

// The values of some axes, by the name of their option, each as axis_text() spells it.
using AxisLists = std::map<std::string, std::vector<std::string>>;

// Google Benchmark's flags.
struct BenchmarkFlags {
  std::string filter;
  bool list_tests = false;
  std::optional<int> repetitions;
  std::optional<double> min_time_s;  // --benchmark_min_time=0.5 or 0.5s
  std::optional<int> exact_samples;  // --benchmark_min_time=20x
  double min_warm_up_s = 0;
  bool random_order = false;
  std::string format = "console", out, out_format = "json";
  bool report_aggregates_only = false, display_aggregates_only = false;
  std::string time_unit;  // empty: not given
  bool counters_tabular = false;
  std::optional<bool> colour;  // none: auto
  std::map<std::string, std::string> context;
};

// An absent or empty list leaves the choice to the preset. Lists hold no repeats, and `all` is
// expanded.
struct RunOptions {
  std::string preset = "default";
  AxisLists axes = {{"depth", {"3"}}, {"threshold", {"0"}}};
  std::vector<Size> sizes;
  std::vector<std::string> gl, cl;  // as typed, `all` too; only the devices can resolve them
  std::vector<std::string> contexts, apis;  // empty: auto
  std::optional<Split> split;
  std::uint32_t seed = 1;
  std::optional<double> budget_us;
  std::string input, reference, save_diff, kernel, save_output;
  Assignments arguments, grids;
  CompilerOptions compiler;
  std::string out;     // empty: a new file in results/
  std::string resume;  // an unfinished result file, whose options these are
  std::string label;
  bool brief = false;
  double timeout_s = 30;
  std::vector<std::string> require;  // strategies, and `hardware`
  BenchmarkFlags benchmark;
  std::vector<std::string> notes;  // for standard error: what was accepted, but has no effect
};

struct DevicesOptions {
  bool json = false;
};

struct DoctorOptions {
  bool json = false;
  std::optional<std::string> explain;
};

struct ExampleOptions {
  std::string name;  // empty: list them
};

// The text that --help or --version asks for.
struct PrintText {
  std::string text;
};

// The commands that start workers, which alone load drivers. Each returns the exit code.
int run_benchmark(const RunOptions& options);
int run_devices(const DevicesOptions& options);
int run_doctor(const DoctorOptions& options);

using Command = std::variant<RunOptions, DevicesOptions, DoctorOptions, ShowOptions, CompareOptions,
                             ReportOptions, CsvOptions, ExampleOptions, PrintText>;

// What the command line has to know of the rest of the program.
struct Vocabulary {
  std::vector<std::string> strategies, workloads;
  std::string version;
};

// `arguments` leaves out the program's name. Throws BadInput.
Command parse_command_line(const std::vector<std::string>& arguments, const Vocabulary& vocabulary);

}  // namespace glclbench
