#include "bench/measuring/options/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <utility>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/run_command.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/measuring/options/values.hpp"

namespace glclbench {
namespace {

OptionRule json_rule(bool& json) {
  return {"--json", "", "print JSON", stored_in(json, parse_switch)};
}

OptionRule out_rule(std::string& out) {
  return {"--out", "FILE", "the file to write (default: standard output)", stored_in(out)};
}

void require_operands(bool satisfied, const Syntax& syntax, std::string_view need) {
  if (satisfied) return;
  throw BadInput(
      fmt::format("{0} needs {1}: glclbench {0} {2}", syntax.command, need, syntax.operands));
}

Command parse_devices_command(const Names& arguments, const Vocabulary& vocabulary) {
  DevicesOptions devices;
  const Syntax syntax = {"devices",
                         "",
                         "Lists the GL and CL devices, and says which are the same hardware.",
                         {{"Options", {json_rule(devices.json)}}},
                         "Example:\n  glclbench devices --json"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  return devices;
}

Command parse_doctor_command(const Names& arguments, const Vocabulary& vocabulary) {
  DoctorOptions doctor;
  const Syntax syntax = {
      "doctor",
      "",
      "Tries OpenCL and GL/CL sharing on every device, and says what to do about failures.",
      {{"Options",
        {json_rule(doctor.json),
         {"--explain", "CODE", "explain an OpenCL error, by number (-34) or by name",
          [&doctor](const std::string& text) { doctor.explain = std::string(trimmed(text)); }}}}},
      "Examples:\n  glclbench doctor\n  glclbench doctor --explain -34\n"
      "  glclbench doctor --explain CL_INVALID_GL_OBJECT"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  return doctor;
}

Command parse_show_command(const Names& arguments, const Vocabulary& vocabulary) {
  ShowOptions show;
  const Syntax syntax = {
      "show",
      "FILE",
      "Prints the tables of a result file again.",
      {{"Options",
        {{"--budget", "TIME", "say which routes fit at p95: 16.7ms, 500us, 1s, 60fps",
          stored_in(show.budget_us, parse_budget_us)}}}},
      "Example:\n  glclbench show run.json --budget 144fps"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  require_operands(reading.operands.size() == 1, syntax, "exactly one result file");
  show.file = reading.operands.front();
  return show;
}

double parse_percent(std::string_view text) {
  text = trimmed(text);
  return parse_amount(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
}

Command parse_compare_command(const Names& arguments, const Vocabulary& vocabulary) {
  CompareOptions compare;
  std::set<std::string> formats;
  const auto shorthand = [&formats](const std::string& format) {
    return OptionRule{"--" + format, "", "the same as --format " + format,
                      [&formats, format](const std::string& text) {
                        if (parse_switch(text)) formats.insert(format);
                      }};
  };
  const Syntax syntax = {
      "compare",
      "A.json B.json...",
      "Compares result files, case by case, with the first one.",
      {{"Options",
        {{"--format", "NAME", "table (default), markdown or json",
          [&formats](const std::string& text) {
            formats = {parse_name(text, {"table", "markdown", "json"})};
          }},
         shorthand("json"),
         shorthand("markdown"),
         {"--fail-slower", "PERCENT",
          "exit 4 if a case is significantly slower by more than this, or no longer ok",
          stored_in(compare.fail_slower_percent, parse_percent)},
         out_rule(compare.out)}}},
      "Examples:\n  glclbench compare a.json b.json c.json --markdown\n"
      "  glclbench compare old.json new.json --fail-slower 10"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  require_operands(reading.operands.size() >= 2, syntax, "two result files or more");
  if (formats.size() > 1) {
    throw BadInput(fmt::format("--format: asked for {}; choose one", fmt::join(formats, " and ")));
  }
  if (!formats.empty()) compare.format = *formats.begin();
  compare.files = reading.operands;
  return compare;
}

Command parse_report_command(const Names& arguments, const Vocabulary& vocabulary) {
  ReportOptions report;
  const Syntax syntax = {
      "report",
      "FILE... --out PAGE.html",
      "Writes one page of charts, which works offline, from result files.",
      {{"Options",
        {{"--out", "FILE", "the page to write, - for standard output", stored_in(report.out)}}}},
      "Example:\n  glclbench report results/*.json --out page.html"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  require_operands(!reading.operands.empty(), syntax, "a result file");
  require_operands(!report.out.empty(), syntax, "--out");
  report.files = reading.operands;
  return report;
}

Command parse_csv_command(const Names& arguments, const Vocabulary& vocabulary) {
  CsvOptions csv;
  const Syntax syntax = {"csv",
                         "FILE...",
                         "Prints one CSV row for each case of the result files.",
                         {{"Options", {out_rule(csv.out)}}},
                         "Example:\n  glclbench csv a.json b.json --out cases.csv"};
  const Reading reading = read_arguments(syntax, arguments, vocabulary.version);
  if (reading.text) return *reading.text;
  require_operands(!reading.operands.empty(), syntax, "a result file");
  csv.files = reading.operands;
  return csv;
}

Command parse_help_command(const Names& arguments, const Vocabulary& vocabulary) {
  if (arguments.empty()) return parse_command_line({"--help"}, vocabulary);
  return parse_command_line({arguments.front(), "--help"}, vocabulary);
}

using CommandParser = Command (*)(const Names&, const Vocabulary&);

constexpr std::array<std::pair<std::string_view, CommandParser>, 8> kCommandParsers = {{
    {"run", parse_run_command},
    {"devices", parse_devices_command},
    {"doctor", parse_doctor_command},
    {"show", parse_show_command},
    {"compare", parse_compare_command},
    {"report", parse_report_command},
    {"csv", parse_csv_command},
    {"help", parse_help_command},
}};

}  // namespace

Command parse_command_line(const std::vector<std::string>& arguments,
                           const Vocabulary& vocabulary) {
  if (arguments.empty() || arguments.front().starts_with('-')) {
    return parse_run_command(arguments, vocabulary);
  }
  const std::string typed = lower_case(arguments.front());
  Names commands;
  for (const auto& [name, parse] : kCommandParsers) {
    if (name == typed) return parse({arguments.begin() + 1, arguments.end()}, vocabulary);
    commands.emplace_back(name);
  }
  throw BadInput(fmt::format("unknown command {}{}; accepted: {}", as_typed(arguments.front()),
                             suggestion(typed, commands), fmt::join(commands, ", ")));
}

}  // namespace glclbench
