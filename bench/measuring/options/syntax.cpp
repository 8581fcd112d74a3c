#include "bench/measuring/options/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/sheet.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/records/filter.hpp"
#include "platform/environment.hpp"

namespace glclbench {
namespace {

// Operands are not declared to CLI11, which would read the file name "[a,b]" as two names.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(kIndent); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return usage_;
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return " " + option->get_type_name();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    return joined(wrapped_lines(option->get_description(), kWidth - kIndent), "\n");
  }

 private:
  static constexpr std::size_t kIndent = 32, kWidth = 80;
  std::string usage_;
};

std::string name_in(const std::string& argument) { return argument.substr(0, argument.find('=')); }

Names option_names(const CLI::App& command) {
  Names names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  return names;
}

// CLI11 wants them last to first, and would take the argument after "--name=" for its value.
Names for_cli11(const std::string& command, std::span<const std::string> arguments) {
  Names words = {command};
  for (const std::string& argument : arguments) {
    const bool no_value = argument.starts_with("--") && name_in(argument) + "=" == argument;
    words.push_back(no_value ? name_in(argument) : argument);
    if (no_value) words.emplace_back();
  }
  return {words.rbegin(), words.rend()};
}

std::string missing_value(const CLI::Option& option) {
  return fmt::format("{} needs a value: {}", option.get_name(), option.get_description());
}

// What is wrong with the arguments, apart from unknown ones; empty if nothing is.
std::string parse_problem(CLI::App& command, const Names& words) {
  try {
    command.get_parent()->parse(Names(words));
  } catch (const CLI::ArgumentMismatch& error) {
    const CLI::Option* last = command.get_option_no_throw(words.front());
    return last != nullptr ? missing_value(*last) : error.what();
  } catch (const CLI::ParseError& error) {
    return fmt::format("{}; see `glclbench {} --help`", error.what(), command.get_name());
  } catch (const BadInput& error) {
    return error.what();
  }
  return "";
}

}  // namespace

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& operands,
                      const std::string& summary, const std::string& examples) {
  CLI::App& command = *app.add_subcommand(name, summary)->allow_extras();
  command.footer("Examples:\n" + examples);
  command.formatter(std::make_shared<HelpFormatter>(
      fmt::format("\nUsage: glclbench {} [OPTIONS]{}{}\n", name == "run" ? "[run]" : name,
                  operands.empty() ? "" : " ", operands)));
  command.set_help_flag("-h,--help", "show this help");
  command.add_flag("--version")->description("show the version");
  return command;
}

CLI::Option* add_value(CLI::App& command, const std::string& names, const std::string& value,
                       const std::string& help, const Apply& apply) {
  const std::string first_name = names.substr(0, names.find(','));
  const auto take = [=, &command](const CLI::results_t& /*reduced*/) {
    const CLI::Option& option = *command.get_option(first_name);
    Names values = option.results();
    const Names known = option_names(command);
    for (const std::string& text : values) {
      // CLI11 takes whatever follows an option for its value, the next option too.
      if (trimmed(text).empty() || contains(known, name_in(text))) {
        throw BadInput(missing_value(option));
      }
    }
    if (value == "LIST") values = {joined(values, ",")};
    try {
      for (const std::string& text : values) apply(text);
    } catch (const BadInput& error) {
      const bool inherited = variable(option.get_envname().c_str()) == values.front();
      throw BadInput(
          fmt::format("{}: {}", inherited ? option.get_envname() : first_name, error.what()));
    }
    return true;
  };
  return command.add_option(names, CLI::callback_t(take), help)->type_name(value)->take_all();
}

CLI::Option* add_text(CLI::App& command, const std::string& names, const std::string& value,
                      const std::string& help, std::string& target) {
  return add_value(command, names, value, help, stored_in(target, std::identity()));
}

CLI::Option* add_filter(CLI::App& command, const std::string& names, std::string& filter) {
  return add_value(command, names, "REGEX",
                   "only cases whose name matches; after a leading -, only the others",
                   [&filter](const std::string& text) {
                     const NameFilter valid(text);
                     filter = text;
                   });
}

void add_budget(CLI::App& command, std::optional<double>& budget_us) {
  add_value(command, "--budget", "TIME",
            "say which routes answer in time, at p95: 16.7ms, 500us, 1s, 60fps",
            stored_in(budget_us, parse_budget_us));
}

CLI::Option* add_brief(CLI::App& command, bool& brief) {
  return command.add_flag("--brief", brief, "print only the devices, the warnings and the answer");
}

std::optional<Names> read_arguments(CLI::App& command, const Names& arguments) {
  const auto mark = std::find(arguments.begin(), arguments.end(), "--");
  const std::string problem =
      parse_problem(command, for_cli11(command.get_name(), {arguments.begin(), mark}));
  if (command.count("--help") + command.count("--version") > 0) return std::nullopt;
  Names operands = command.remaining();
  for (const std::string& operand : operands) {
    if (operand.size() < 2 || operand.front() != '-') continue;
    throw BadInput(fmt::format(
        "unknown option {}{}; `glclbench {} --help` lists the options", as_typed(name_in(operand)),
        suggestion(name_in(operand), option_names(command)), command.get_name()));
  }
  if (!problem.empty()) throw BadInput(problem);
  if (mark != arguments.end()) operands.insert(operands.end(), mark + 1, arguments.end());
  return operands;
}

}  // namespace glclbench
