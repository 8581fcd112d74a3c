// One command's options as a table, and the reading of arguments by it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/options.hpp"

namespace glclbench {

struct OptionRule {
  std::string name;
  // What the help calls the value; empty for a switch, which is given "true" or what follows `=`.
  // The values of a repeated LIST are joined by commas; others are applied in turn.
  std::string value;
  std::string help;
  std::function<void(const std::string&)> apply;  // may throw BadInput
};

struct OptionGroup {
  std::string heading;
  std::vector<OptionRule> rules;
};

struct Syntax {
  std::string command;
  std::string operands;  // as the usage line shows them; empty if the command takes none
  std::string summary;
  std::vector<OptionGroup> groups;
  std::string footer;
};

struct Reading {
  std::optional<PrintText> text;  // --help or --version was given, and no rule was applied
  Names operands;
};

// Applies the rule of each option among `arguments`. Throws BadInput, naming the option.
Reading read_arguments(const Syntax& syntax, const Names& arguments, const std::string& version);

// An `apply` that keeps the value as it was typed.
inline auto stored_in(std::string& target) {
  return [&target](const std::string& text) { target = text; };
}

// An `apply` that keeps what `parse` makes of the value.
template <typename Target, typename Parse>
auto stored_in(Target& target, Parse parse) {
  return [&target, parse](const std::string& text) { target = parse(text); };
}

}  // namespace glclbench
