#include "bench/measuring/options/syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iterator>
#include <memory>
#include <sstream>
#include <utility>

#include "bench/base/exit_code.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kHelpIndent = 32;
constexpr std::size_t kHelpWidth = 80;

// Operands are not declared to CLI11, which would read the file name "[a,b]" as two names.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) {
    column_width(kHelpIndent);
  }
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return usage_;
  }

 private:
  std::string usage_;
};

std::string wrapped_help(const std::string& help) {
  std::istringstream words(help);
  Names lines;
  for (std::string word; words >> word;) {
    if (lines.empty() || lines.back().size() + word.size() >= kHelpWidth - kHelpIndent) {
      lines.push_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

void declare_options(CLI::App& app, const Syntax& syntax) {
  const std::string command = syntax.command == "run" ? "[run]" : syntax.command;
  app.formatter(std::make_shared<HelpFormatter>(
      fmt::format("\nUsage: glclbench {} [OPTIONS]{}{}\n", command,
                  syntax.operands.empty() ? "" : " ", syntax.operands)));
  app.footer(syntax.footer);
  app.allow_extras();
  app.set_help_flag("-h,--help", "show this help");
  app.add_flag("--version")->description("show the version");
  for (const OptionGroup& group : syntax.groups) {
    for (const OptionRule& rule : group.rules) {
      CLI::Option* option = rule.value.empty() ? app.add_flag(rule.name)
                                               : app.add_option(rule.name)->type_name(rule.value);
      option->description(wrapped_help(rule.help))->group(group.heading)->take_all();
    }
  }
}

// CLI11 wants them last to first, and would take the argument after "--name=" for its value.
Names for_cli11(const Names& arguments) {
  Names result;
  const auto operands = std::find(arguments.begin(), arguments.end(), "--");
  for (auto argument = arguments.begin(); argument != operands; ++argument) {
    if (argument->starts_with("--") && argument->find('=') == argument->size() - 1) {
      result.push_back(argument->substr(0, argument->size() - 1));
      result.emplace_back();
    } else {
      result.push_back(*argument);
    }
  }
  std::reverse(result.begin(), result.end());
  return result;
}

Names option_names(const Syntax& syntax) {
  Names names = {"--help", "--version"};
  for (const OptionGroup& group : syntax.groups) {
    for (const OptionRule& rule : group.rules) names.push_back(rule.name);
  }
  return names;
}

[[noreturn]] void refuse_option(const Syntax& syntax, const std::string& argument) {
  const std::string name = argument.substr(0, argument.find('='));
  const Names known = option_names(syntax);
  const auto is_benchmark_flag = [](const std::string& n) { return n.starts_with("--benchmark_"); };
  Names flags;
  std::copy_if(known.begin(), known.end(), std::back_inserter(flags), is_benchmark_flag);
  if (is_benchmark_flag(name) && !flags.empty()) {
    throw BadInput(fmt::format("{} is not supported{}; of Google Benchmark's flags, these are: {}",
                               as_typed(name), suggestion(name, flags), fmt::join(flags, ", ")));
  }
  throw BadInput(fmt::format("unknown option {}{}; `glclbench {} --help` lists the options",
                             as_typed(name), suggestion(name, known), syntax.command));
}

// What CLI11 left over, and everything after "--".
Names operands_of(const Syntax& syntax, Names operands, const Names& arguments) {
  for (const std::string& operand : operands) {
    if (operand.size() > 1 && operand.front() == '-') refuse_option(syntax, operand);
  }
  const auto mark = std::find(arguments.begin(), arguments.end(), "--");
  if (mark != arguments.end()) operands.insert(operands.end(), mark + 1, arguments.end());
  if (syntax.operands.empty() && !operands.empty()) {
    throw BadInput(fmt::format(
        "unexpected argument {}; `glclbench {}` takes options only. The command comes first, "
        "and the items of a list are joined by commas",
        as_typed(operands.front()), syntax.command));
  }
  if (std::find(operands.begin(), operands.end(), "") != operands.end()) {
    throw BadInput(fmt::format("a file name is empty; give `glclbench {} {}`", syntax.command,
                               syntax.operands));
  }
  return operands;
}

[[noreturn]] void refuse_missing_value(const OptionRule& rule) {
  throw BadInput(fmt::format("{} needs a value: {}", rule.name, rule.help));
}

// CLI11 takes whatever follows an option for its value, the next option too.
void check_values(const OptionRule& rule, const Names& values, const Names& known) {
  for (const std::string& value : values) {
    const std::string name = value.substr(0, value.find('='));
    if (trimmed(value).empty() || std::find(known.begin(), known.end(), name) != known.end()) {
      refuse_missing_value(rule);
    }
  }
}

void apply_rule(const OptionRule& rule, Names values) {
  if (rule.value == "LIST" && !values.empty()) values = {fmt::format("{}", fmt::join(values, ","))};
  try {
    for (const std::string& value : values) rule.apply(value);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", rule.name, error.what()));
  }
}

}  // namespace

Reading read_arguments(const Syntax& syntax, const Names& arguments, const std::string& version) {
  std::vector<OptionRule> rules;
  for (const OptionGroup& group : syntax.groups) {
    rules.insert(rules.end(), group.rules.begin(), group.rules.end());
  }
  CLI::App app(syntax.summary, "glclbench");
  declare_options(app, syntax);
  try {
    app.parse(for_cli11(arguments));
  } catch (const CLI::CallForHelp&) {
    return {PrintText{app.help()}};
  } catch (const CLI::ParseError& error) {
    const std::string last = for_cli11(arguments).front();
    for (const OptionRule& rule : rules) {
      if (rule.name == last && !rule.value.empty()) refuse_missing_value(rule);
    }
    throw BadInput(error.what());
  }
  if (app.count("--version") > 0) return {PrintText{fmt::format("glclbench {}\n", version)}};

  const Names known = option_names(syntax);
  for (const OptionRule& rule : rules) {
    check_values(rule, app.get_option(rule.name)->results(), known);
  }
  Reading reading{std::nullopt, operands_of(syntax, app.remaining(), arguments)};
  for (const OptionRule& rule : rules) apply_rule(rule, app.get_option(rule.name)->results());
  return reading;
}

}  // namespace glclbench
