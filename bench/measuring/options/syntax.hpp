// How options are declared to CLI11, so that all commands read values and report mistakes alike.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/options.hpp"

namespace glclbench {

// Takes an option's value. May throw BadInput, to which the option's name is then added.
using Apply = std::function<void(const std::string&)>;

// `operands` is as the usage line shows them; empty if the command takes none.
CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& operands,
                      const std::string& summary, const std::string& examples);

// `value` is what the help calls it. The values of a repeated LIST are joined by commas; others are
// applied in turn.
CLI::Option* add_value(CLI::App& command, const std::string& names, const std::string& value,
                       const std::string& help, const Apply& apply);

// Keeps the value as it was typed.
CLI::Option* add_text(CLI::App& command, const std::string& names, const std::string& value,
                      const std::string& help, std::string& target);

// Options that several commands have.
CLI::Option* add_filter(CLI::App& command, const std::string& names, std::string& filter);
void add_budget(CLI::App& command, std::optional<double>& budget_us);
CLI::Option* add_brief(CLI::App& command, bool& brief);

// An Apply that keeps what `parse` makes of the value.
template <typename Target, typename Parse>
Apply stored_in(Target& target, Parse parse) {
  return [&target, parse](const std::string& text) { target = parse(text); };
}

// Applies the options among `arguments`, which follow the name of `command`, and returns the
// operands. None if --help or --version was given. Throws BadInput.
std::optional<Names> read_arguments(CLI::App& command, const Names& arguments);

// The options of `run`: its own, and Google Benchmark's.
void add_run_options(CLI::App& command, RunOptions& run, const Vocabulary& vocabulary);
void add_benchmark_flags(CLI::App& command, RunOptions& run);

// The arguments that the unfinished run in that file was given, but for those which `command` has
// been given itself. Throws BadInput.
Names resumed_arguments(const CLI::App& command, const std::string& path);

// Fills in what the options imply, and throws BadInput for those that do not go together.
void complete_run_options(RunOptions& run);

}  // namespace glclbench
