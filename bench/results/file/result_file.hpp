// The result file: strict JSON, described by results/schema.json.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bench/results/file/benchmark_rows.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// The reader's limits.
inline constexpr std::size_t kMaxResultBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxResultNesting = 64;
inline constexpr std::size_t kMaxResultValues = 16'000'000;  // bounds the parsed file's memory

// What keeps the largest run within them. Past a bound the writer leaves detail out and adds a
// warning that says so.
inline constexpr std::size_t kMaxRepetitionRows = 100'000;      // in `benchmarks`
inline constexpr std::size_t kMaxLimitRepetitions = 1'000'000;  // over all of `limits`
inline constexpr std::size_t kMaxWarnings = 200;

// `time_unit` is that of `benchmarks`: ns, us, ms or s.
std::string to_json_text(const Results& results, BenchmarkRows rows = BenchmarkRows::kPerCase,
                         std::string_view time_unit = "us");

// Throws BadInput with the cause, after `name`, which stands for the file.
Results parse_results(std::string_view bytes, std::string_view name);

// The file that --resume names. Throws BadInput unless it holds an unfinished run of this build.
Results read_unfinished(const std::string& path);

// For output of any other kind. Throws BadInput if `path` holds a result file, even an unreadable
// one.
void refuse_replacing_results(const std::string& path);

}  // namespace glclbench
