// The commands, and the options of those that do not measure.
#include "bench/measuring/options/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/measuring/options/values.hpp"
#include "platform/files.hpp"

namespace glclbench {
namespace {

constexpr const char* kRunExamples = R"(  glclbench --preset quick
  glclbench --preset app
  glclbench --preset vsync --fps 90
  glclbench --size 1080p,4k --format rgba8,rgba16f --budget 60fps
  glclbench --texture array,msaa --direction round-trip
  glclbench --input new.png --reference old.png --save-diff diff.png
  glclbench --kernel filter.cl --arg radius=3 --save-output filtered.png
  glclbench --gl all --cl all --label "new driver" --out new.json
  glclbench compare old.json new.json --fail-slower 10

Exit codes:
  0    something was measured, and every case is ok or unsupported
  1    a case failed, or the results could not be written
  2    bad option, input file or kernel
  3    nothing could be measured, or --require was not met
  4    compare --fail-slower or --strict failed
  130  interrupted; finished cases are saved)";

// Here `all` is whatever the files have, and not the sizes of a default run.
std::vector<Size> parse_kept_sizes(const std::string& text) {
  const std::vector<Size> sizes = parse_sizes(text);
  return contains(split_list(lower_case(text)), "all") ? std::vector<Size>() : sizes;
}

void add_case_choice(CLI::App& command, ReaderOptions& options) {
  add_filter(command, "--filter,--benchmark_filter", options.filter);
  add_value(command, "--size", "LIST", "only cases of these sizes, such as 512, 1080p or 3840x2160",
            stored_in(options.sizes, parse_kept_sizes));
}

double parse_percent(std::string_view text) {
  text = trimmed(text);
  return parse_amount(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
}

struct Operands {
  std::string usage;
  std::string need;  // in words
  std::size_t least = 0, most = 0;
};

class CommandLine {
 public:
  explicit CommandLine(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {
    app_.require_subcommand(1);
    CLI::App& run = declare("run", {}, "Measures the routes from an OpenGL texture into OpenCL.",
                            kRunExamples, [this](const Names& /*none*/) {
                              complete_run_options(run_);
                              return run_;
                            });
    add_run_options(run, run_, vocabulary);
    add_benchmark_flags(run, run_);
    declare_helpers();
    declare_readers();
    declare_compare();

    std::string footer = "A LIST is comma-separated, ignores letter case, and may be `all`.\n\n";
    footer += "Commands (`run` is the default; each has its own --help):\n";
    for (const CLI::App* command : app_.get_subcommands({})) {
      footer += fmt::format("  {:9}{}\n", command->get_name(), command->get_description());
    }
    run.footer(footer + "\n" + run.get_footer());
  }

  Command parse(const std::string& name, const Names& arguments) {
    const auto found = commands_.find(lower_case(name));
    if (found == commands_.end()) {
      Names known = {"help"};
      for (const auto& [command, entry] : commands_) known.push_back(command);
      throw BadInput(fmt::format("unknown command {}{}; accepted: {}", as_typed(name),
                                 suggestion(name, known), fmt::join(known, ", ")));
    }
    CLI::App& command = *app_.get_subcommand(found->first);
    const std::optional<Names> operands = read_arguments(command, arguments);
    if (command.count("--help") > 0) return PrintText{command.help()};
    if (!operands) return PrintText{fmt::format("glclbench {}\n", vocabulary_.version)};
    Names files;
    for (const std::string& operand : *operands)
      std::ranges::copy(files_meant_by(operand), std::back_inserter(files));
    check(found->first, found->second.operands, files);
    if (run_.resume.empty() || resumed_) return found->second.finish(files);
    Names all = resumed_arguments(command, run_.resume);
    all.insert(all.end(), arguments.begin(), arguments.end());
    CommandLine again(vocabulary_);
    again.resumed_ = true;
    return again.parse(name, all);
  }

 private:
  using Finish = std::function<Command(const Names& operands)>;
  struct Entry {
    Operands operands;
    Finish finish;
  };
  static constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

  static void check(const std::string& command, const Operands& wanted, const Names& given) {
    if (wanted.most == 0 && !given.empty()) {
      throw BadInput(fmt::format(
          "unexpected argument {}; `glclbench {}` takes options only. The command comes first, "
          "and the items of a list are joined by commas",
          as_typed(given.front()), command));
    }
    const std::string usage = fmt::format("glclbench {} {}", command, wanted.usage);
    if (contains(given, "")) throw BadInput("a name is empty: " + usage);
    if (given.size() < wanted.least || given.size() > wanted.most) {
      throw BadInput(fmt::format("{} needs {}: {}", command, wanted.need, usage));
    }
  }

  CLI::App& declare(const std::string& name, const Operands& operands, const std::string& summary,
                    const std::string& examples, const Finish& finish) {
    commands_[name] = {operands, finish};
    return add_command(app_, name, operands.usage, summary, examples);
  }

  static Finish with_files(auto& options) {
    return [&options](const Names& files) {
      options.files = files;
      return options;
    };
  }

  static void add_out(CLI::App& command, std::string& out) {
    add_text(command, "--out", "FILE", "the file to write (default: standard output)", out);
  }

  void declare_helpers() {
    declare("devices", {}, "Lists the GL and CL devices, and which are the same hardware.",
            "  glclbench devices --json", [this](const Names& /*none*/) { return devices_; })
        .add_flag("--json", devices_.json, "print JSON");

    CLI::App& doctor =
        declare("doctor", {}, "Tries GL/CL sharing on every device, and says how to mend failures.",
                "  glclbench doctor\n  glclbench doctor --explain -34\n"
                "  glclbench doctor --explain CL_INVALID_GL_OBJECT",
                [this](const Names& /*none*/) { return doctor_; });
    doctor.add_flag("--json", doctor_.json, "print JSON");
    add_value(doctor, "--explain", "CODE",
              "explain an OpenCL error, by number (-34) or by name; or crash, or black",
              stored_in(doctor_.explain, trimmed));

    declare("example", {"[NAME]", "one name at most", 0, 1},
            "Lists the stand-alone example programs, or prints one's source.",
            "  glclbench example\n  glclbench example shared-image > shared-image.cpp",
            [](const Names& names) {
              return ExampleOptions{names.empty() ? "" : lower_case(names.front())};
            });
  }

  void declare_readers() {
    CLI::App& show =
        declare("show", {"FILE", "exactly one result file", 1, 1},
                "Prints the tables of a result file again.",
                "  glclbench show run.json --budget 144fps --size 1080p", with_files(show_));
    add_budget(show, show_.budget_us);
    add_case_choice(show, show_);
    CLI::Option* brief = add_brief(show, show_.brief);
    show.add_flag("--tables", show_.tables, "print every table, also for a run of many series")
        ->excludes(brief);

    CLI::App& report =
        declare("report", {"FILE... --out PAGE.html", "a result file", 1, kAny},
                "Writes one page of charts, which works offline, from result files.",
                "  glclbench report results/*.json --out page.html", with_files(report_));
    add_text(report, "--out", "FILE", "the page to write, - for standard output", report_.out)
        ->required();
    add_case_choice(report, report_);

    CLI::App& csv = declare("csv", {"FILE...", "a result file", 1, kAny},
                            "Prints one CSV row for each case of the result files.",
                            "  glclbench csv a.json b.json --out cases.csv", with_files(csv_));
    add_out(csv, csv_.out);
    add_case_choice(csv, csv_);
  }

  void declare_compare() {
    CLI::App& compare =
        declare("compare", {"A.json B.json...", "two result files or more", 2, kAny},
                "Compares result files, case by case, with the first one.",
                "  glclbench compare a.json b.json c.json --markdown\n"
                "  glclbench compare old.json new.json --fail-slower 10 --strict",
                [this](const Names& files) {
                  if (formats_.size() > 1) {
                    throw BadInput(fmt::format("--format: asked for {}; choose one",
                                               fmt::join(formats_, " and ")));
                  }
                  if (!formats_.empty()) compare_.format = *formats_.begin();
                  return with_files(compare_)(files);
                });
    add_value(compare, "--format", "NAME", "table (default), markdown, json or junit",
              [this](const std::string& text) {
                formats_ = {parse_name(text, {"table", "markdown", "json", "junit"})};
              });
    for (const std::string format : {"json", "markdown"}) {
      compare.add_flag_callback(
          "--" + format, [this, format] { formats_.insert(format); },
          "the same as --format " + format);
    }
    add_value(compare, "--fail-slower", "PERCENT",
              "exit 4 if a case is significantly slower by more than this, or newly fails",
              stored_in(compare_.fail_slower_percent, parse_percent));
    compare.add_flag("--strict", compare_.strict,
                     "exit 4 also if a case of the first file is missing or cannot be judged");
    add_out(compare, compare_.out);
    add_case_choice(compare, compare_);
  }

  const Vocabulary& vocabulary_;
  bool resumed_ = false;  // the arguments include those of the run that --resume names
  CLI::App app_{"", "glclbench"};
  std::map<std::string, Entry> commands_;
  RunOptions run_;
  DevicesOptions devices_;
  DoctorOptions doctor_;
  ShowOptions show_;
  ReportOptions report_;
  CsvOptions csv_;
  CompareOptions compare_;
  std::set<std::string> formats_;  // that `compare` was asked for
};

}  // namespace

Command parse_command_line(const Names& arguments, const Vocabulary& vocabulary) {
  CommandLine line(vocabulary);
  if (arguments.empty() || arguments.front().starts_with('-')) return line.parse("run", arguments);
  if (lower_case(arguments.front()) != "help") {
    return line.parse(arguments.front(), {arguments.begin() + 1, arguments.end()});
  }
  if (arguments.size() == 1) return line.parse("run", {"--help"});
  return parse_command_line({arguments[1], "--help"}, vocabulary);
}

}  // namespace glclbench
