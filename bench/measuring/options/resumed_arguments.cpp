// The command line of the run that --resume continues.
#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/results/axes.hpp"
#include "bench/results/file/result_file.hpp"

namespace glclbench {
namespace {

// A file's word is not taken for any other option, such as one that names an output.
bool is_recorded(std::string_view option) {
  constexpr auto kBesidesAxes = std::to_array<std::string_view>(
      {"preset", "size", "gl", "cl", "context", "api", "split", "require", "timeout", "budget",
       "arg", "grid", "kernel-options", "benchmark_filter", "benchmark_repetitions",
       "benchmark_min_time", "benchmark_min_warmup_time", "benchmark_enable_random_interleaving"});
  return contains(kBesidesAxes, option) || std::ranges::any_of(all_axes(), [&](const Axis& axis) {
           return !axis.help.empty() && axis.option == option;
         });
}

}  // namespace

Names resumed_arguments(const CLI::App& command, const std::string& path) {
  const ContextRecord context = read_unfinished(path).context;
  const auto given = [&](const std::string& option) { return command.count("--" + option) > 0; };
  Names arguments;
  const auto add = [&](const std::string& option, const std::string& value) {
    if (!value.empty() && !given(option))
      arguments.push_back(fmt::format("--{}={}", option, value));
  };
  for (const auto& [option, value] : context.options) {
    if (is_recorded(option)) add(option, value);
  }
  add("seed", std::to_string(context.seed));
  add("label", context.label);
  add("out", path);
  for (const InputRecord& file : context.inputs) {
    if (!contains(Names{"input", "reference", "kernel"}, file.role) || given(file.role)) continue;
    std::error_code ignored;
    const std::string name = base_name(file.name);
    if (!std::filesystem::is_regular_file(path_of(name), ignored)) {
      throw BadInput(fmt::format("--resume: {} is not in this folder; say where it is with --{}",
                                 as_typed(name), file.role));
    }
    add(file.role, "./" + name);
  }
  return arguments;
}

}  // namespace glclbench
