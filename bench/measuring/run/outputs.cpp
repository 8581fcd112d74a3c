#include "bench/measuring/run/outputs.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/presenting/terminal/summary.hpp"
#include "bench/results/file/result_file.hpp"
#include "platform/machine.hpp"
#include "platform/terminal.hpp"

namespace glclbench {
namespace {

// The process's number keeps two runs that start in the same second apart.
std::string new_result_path() {
  std::error_code error;
  std::filesystem::create_directory("results", error);
  if (error)
    throw WriteError("cannot make the folder results: " + error.message() +
                     "; name a file with --out");
  return fmt::format("results/glclbench-{:%Y%m%d-%H%M%S}-{}.json", fmt::gmtime(std::time(nullptr)),
                     process_id());
}

bool has_measurements(const Results& results) {
  return std::ranges::any_of(results.cases, is_measured);
}

// The first of NAME.WORD.json, NAME.WORD-2.json and so on that is free.
std::string name_beside(const std::string& taken, const char* word) {
  const std::filesystem::path path = path_of(taken);
  std::filesystem::path free = path;
  std::error_code ignored;
  for (int number = 1; std::filesystem::exists(free, ignored); ++number) {
    free.replace_filename(path_of(fmt::format("{}.{}{}{}", text_of(path.stem()), word,
                                              number > 1 ? fmt::format("-{}", number) : "",
                                              text_of(path.extension()))));
  }
  return text_of(free);
}

// A file that another program holds open must not cost the run's results. Throws WriteError.
void write_somewhere(const std::string& path, const std::string& text,
                     Outputs::Written& written) try {
  write_output(path, text);
  if (!is_stdout(path)) written.files.push_back(path);
} catch (const WriteError& error) {
  if (!error.in_use) throw;
  const std::string other = name_beside(path, "new");
  write_output(other, text);
  written.files.push_back(other);
  throw WriteError(fmt::format("{}; the results are in {}", error.what(), other));
}

// Returns the copy's name; none if the file holds no results that are worth it. Throws WriteError.
std::optional<std::string> keep_copy(const std::string& path, const char* word,
                                     bool (*worth_it)(const Results&)) {
  std::string bytes;
  try {
    bytes = read_file(path, kMaxResultBytes);
    if (!worth_it(parse_results(bytes, ""))) return std::nullopt;
  } catch (const BadInput&) {
    return std::nullopt;
  }
  const std::string copy = name_beside(path, word);
  write_output(copy, bytes);
  return copy;
}

BenchmarkRows rows_for(bool aggregates_only) {
  return aggregates_only ? BenchmarkRows::kAggregates : BenchmarkRows::kPerRepetition;
}

BenchmarkRows displayed_rows(const BenchmarkFlags& flags) {
  return rows_for(flags.report_aggregates_only || flags.display_aggregates_only);
}

ReportStyle report_style(const BenchmarkFlags& flags, const std::string& format,
                         BenchmarkRows rows) {
  return {format, rows, flags.time_unit.empty() ? "us" : flags.time_unit, flags.counters_tabular};
}

}  // namespace

Outputs::Outputs(const RunOptions& options, std::size_t cases) : options_(options) {
  const BenchmarkFlags& flags = options.benchmark;
  if (flags.format != "console") add_target("-", flags.format, displayed_rows(flags));
  if (!flags.out.empty())
    add_target(flags.out, flags.out_format, rows_for(flags.report_aggregates_only));
  result_path_ = options.out.empty() ? new_result_path() : options.out;
  add_target(result_path_, "json", BenchmarkRows::kPerCase);

  constexpr std::size_t kBytesPerCase = 2000;
  constexpr std::size_t kBytesBesides = 10'000;
  std::vector<std::string> paths = transformed(targets_, &Target::path);
  const auto add_picture = [&](const std::string& option, const std::string& path) {
    if (path.empty()) return;
    if (is_stdout(path) || std::ranges::any_of(paths, std::bind_front(same_output, path)))
      throw BadInput(option + " needs a file of its own");
    refuse_replacing_results(path);
    paths.push_back(path);
  };
  add_picture("--save-diff", options.save_diff);
  add_picture("--save-output", options.save_output);
  for (const std::string& path : paths) {
    for (const std::string& input : {options.input, options.reference, options.kernel})
      refuse_overwrite(path, input);
    check_writable(path, cases * kBytesPerCase + kBytesBesides);
  }
}

void Outputs::add_target(const std::string& path, const std::string& format, BenchmarkRows rows) {
  if (const Target* same = target_at(path)) {
    if (same->style.format == format) return;
    throw BadInput(fmt::format("both {} and {} output would go to {}; give each a file of its own",
                               same->style.format, format,
                               is_stdout(path) ? "standard output" : path));
  }
  if (format != "json") refuse_replacing_results(path);
  std::error_code ignored;
  targets_.push_back(
      {path, report_style(options_.benchmark, format, rows),
       !is_stream(path) && std::filesystem::is_regular_file(path_of(path), ignored)});
}

const Outputs::Target* Outputs::target_at(const std::string& path) const {
  for (const Target& target : targets_) {
    if (same_output(target.path, path)) return &target;
  }
  return nullptr;
}

void Outputs::keep_unfinished(Target& target, std::vector<std::string>& messages) const {
  const bool resumed = !options_.resume.empty() && same_output(target.path, options_.resume);
  if (!target.existed || target.examined || resumed) return;
  const auto unfinished = [](const Results& results) { return !results.context.complete; };
  if (const std::optional<std::string> copy = keep_copy(target.path, "unfinished", unfinished)) {
    messages.push_back(fmt::format(
        "the unfinished run in {} is kept as {}, which --resume can finish", target.path, *copy));
    target.existed = false;
  }
  target.examined = true;
}

std::vector<std::string> Outputs::checkpoint(const Results& results) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::string> messages;
  for (Target& target : targets_) {
    if (is_stream(target.path) || (target.existed && !has_measurements(results))) continue;
    try {
      keep_unfinished(target, messages);
      write_output(target.path, report_text(results, target.style));
      target.failing = false;
    } catch (const WriteError& error) {
      if (std::exchange(target.failing, true)) continue;
      messages.push_back(fmt::format("{}; the run goes on, and will try again", error.what()));
    }
  }
  const auto end = std::chrono::steady_clock::now();
  constexpr std::size_t kSmallPlan = 100;
  // Failing takes time too, where the system waits for a file that is in use.
  quickly_saved_ =
      results.cases.size() <= kSmallPlan && std::ranges::none_of(targets_, &Target::failing);
  next_save_ = end + 30 * (end - start);
  return messages;
}

Outputs::Written Outputs::finish(const Results& results) {
  Written written;
  for (Target& target : targets_) {
    try {
      keep_unfinished(target, written.messages);
      const bool at_risk = target.existed && !has_measurements(results);
      if (const std::optional<std::string> copy =
              at_risk ? keep_copy(target.path, "previous", has_measurements) : std::nullopt) {
        written.messages.push_back(
            fmt::format("this run measured nothing, so the earlier results in {} are kept as {}",
                        target.path, *copy));
      }
      write_somewhere(target.path, report_text(results, target.style), written);
    } catch (const WriteError& error) {
      written.messages.emplace_back(error.what());
      written.complete = false;
    }
  }
  return written;
}

void Outputs::print_summary(const Results& results, const std::vector<std::string>& files) const {
  const BenchmarkFlags& flags = options_.benchmark;
  const bool to_stderr = target_at("-") != nullptr;
  SheetStyle style = style_for(to_stderr ? Stream::kError : Stream::kOutput);
  style.colour = flags.colour.value_or(style.colour);
  // The file's times are rounded, and the tables must be those that `show` makes of it.
  const Results stored = parse_results(to_json_text(results), "the results");
  std::string text;
  // These flags shape the library's own table, so whoever gives one expects to see it.
  if (!to_stderr && (!flags.time_unit.empty() || flags.counters_tabular ||
                     displayed_rows(flags) == BenchmarkRows::kAggregates)) {
    ReportStyle table = report_style(flags, "console", displayed_rows(flags));
    table.colour = style.colour;
    text = report_text(stored, table) + '\n';
  }
  text += summary_text(stored, options_.budget_us, style,
                       options_.brief ? Detail::kBrief : Detail::kUsual);
  for (const std::string& file : files) text += fmt::format("\nSaved {}", printable(file));
  if (!files.empty()) text += '\n';
  if (to_stderr) return write_to_stderr(text);
  write_output("-", text);
}

}  // namespace glclbench
