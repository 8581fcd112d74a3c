#include "bench/results/records/repeat_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/text.hpp"
#include "bench/results/axes.hpp"

namespace glclbench {
namespace {

// Two files of one name get made-up folders, or the command would compare a file with itself.
std::string made_up_path(const InputRecord& file, const std::vector<InputRecord>& all) {
  const bool has_namesake = std::ranges::any_of(all, [&](const InputRecord& other) {
    return other.name == file.name && other.sha256 != file.sha256;
  });
  return fmt::format("{}/{}", has_namesake ? file.role : ".", file.name);
}

}  // namespace

std::string repeat_command(const Results& results, const CaseRecord& record,
                           const std::map<std::string, std::string>& paths) {
  const ContextRecord& context = results.context;
  std::string command = "glclbench run";
  const auto add = [&](std::string_view option, const auto& value) {
    command += ' ' + shell_option(option, fmt::format("{}", value));
  };
  const auto add_as_given = [&](const std::string& option) {
    if (context.options.contains(option)) add(option, context.options.at(option));
  };
  for (const Axis& axis : all_axes()) {
    if (axis.option.empty()) continue;
    if (axis.required() || !at_default(axis, record)) add(axis.option, axis_text(axis, record));
  }
  for (const ForeignValue& on : record.foreign) {
    command += ' ' + shell_word(fmt::format("--{}={}", option_of(on), axis_text(on)));
  }
  if (!record.input) add("size", fmt::format("{}x{}", record.width, record.height));
  for (const InputRecord& file : context.inputs) {
    const bool image = file.role == "input" || file.role == "reference";
    if (!(image && record.input) && !(file.role == "kernel" && record.kernel)) continue;
    add(file.role,
        paths.contains(file.role) ? paths.at(file.role) : made_up_path(file, context.inputs));
  }
  for (const char* option : {"kernel-options", "arg", "grid"}) {
    if (record.kernel) add_as_given(option);
  }
  add("gl", record.gl_device);
  if (record.cl_device) add("cl", *record.cl_device);
  if (record.split) add_as_given("cl");
  add("context", record.gl_context);
  if (record.gl_api != "gl") add("api", record.gl_api);
  add("seed", context.seed);
  for (const char* option :
       {"timeout", "benchmark_repetitions", "benchmark_min_time", "benchmark_min_warmup_time"}) {
    add_as_given(option);
  }
  if (record.split) command += " --benchmark_filter=/split:";
  return command;
}

}  // namespace glclbench
