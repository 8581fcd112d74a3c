// The result file: strict JSON, described by results/schema.json.
#pragma once

#include <string>

#include "bench/records/records.hpp"

namespace glclbench {

// What `benchmarks` holds: one row for each ok case, or, as Google Benchmark itself writes, one
// for each repetition followed by their aggregates.
enum class BenchmarkRows { kPerCase, kPerRepetition };

std::string to_json_text(const Results& results, BenchmarkRows rows = BenchmarkRows::kPerCase);

// Throws BadInput, naming the file and the cause.
Results read_results(const std::string& path);

}  // namespace glclbench
