#include "bench/measuring/run/outputs.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "platform/machine.hpp"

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

}  // namespace

Outputs::Outputs(const RunOptions& options, std::size_t cases) {
  if (options.json_to_stdout) targets_.push_back({"-", BenchmarkRows::kPerRepetition});
  if (!options.benchmark_out.empty() && !writes(options.benchmark_out))
    targets_.push_back({options.benchmark_out, BenchmarkRows::kPerRepetition});
  const std::string out = options.out.empty() ? new_result_path() : options.out;
  if (!writes(out)) targets_.push_back({out, BenchmarkRows::kPerCase});

  constexpr std::size_t kBytesPerCase = 2000;
  std::vector<std::string> paths;
  for (const Target& target : targets_) paths.push_back(target.path);
  if (!options.save_diff.empty()) {
    if (writes(options.save_diff) || is_stdout(options.save_diff)) {
      throw BadInput("--save-diff needs a file of its own");
    }
    paths.push_back(options.save_diff);
  }
  for (const std::string& path : paths) {
    for (const std::string& input : {options.input, options.reference})
      refuse_overwrite(path, input);
    check_writable(path, (cases + 2) * kBytesPerCase);
  }
}

void Outputs::checkpoint(const Results& results) {
  const auto start = std::chrono::steady_clock::now();
  for (const Target& target : targets_) {
    try {
      if (!is_stream(target.path)) write_output(target.path, to_json_text(results, target.rows));
    } catch (const WriteError&) {
      continue;
    }
  }
  const auto end = std::chrono::steady_clock::now();
  constexpr std::size_t kAlwaysSaved = 100;
  next_save_ = results.cases.size() <= kAlwaysSaved ? end : end + 30 * (end - start);
}

Outputs::Written Outputs::finish(const Results& results) const {
  Written written;
  for (const Target& target : targets_) {
    try {
      write_output(target.path, to_json_text(results, target.rows));
      if (!is_stdout(target.path)) written.files.push_back(target.path);
    } catch (const WriteError& error) {
      fmt::print(stderr, "glclbench: {}\n", printable(error.what()));
      written.complete = false;
    }
  }
  return written;
}

bool Outputs::writes(const std::string& path) const {
  return std::any_of(targets_.begin(), targets_.end(),
                     [&](const Target& target) { return same_output(target.path, path); });
}

}  // namespace glclbench
