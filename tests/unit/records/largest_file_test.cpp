// The largest file that a run can write is within the reader's limits.
#include <gmock/gmock.h>

#include <algorithm>

#include "bench/base/files.hpp"
#include "bench/results/file/result_file.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;

constexpr std::size_t kLimitsPerCase = 16;
constexpr double kLongestTime = 1234567890123.456;  // as many digits as a double prints

// Each byte of it is written as a six-byte escape.
std::string worst_text(std::size_t bytes) { return std::string(bytes, '\x01'); }

// The fixture's fullest records, with every list and text at its longest.
Results largest_records() {
  Results results =
      parse_results(read_file(SOURCE_DIR "/tests/unit/records/schema1.json", kMaxResultBytes), "");
  for (DeviceRecord& device : results.devices) device.name.assign(256, 'x');
  for (CaseRecord& record : results.cases) {
    record.name.assign(200, 'x');
    record.repetition_medians_us.assign(kMaxRepetitions, kLongestTime);
    record.samples_us.assign(kMaxStoredSamples, kLongestTime);
  }
  results.cases[2].reason = worst_text(10 * kMaxReasonBytes);
  results.cases[2].command = std::string(500, 'x') + worst_text(255) + worst_text(255);
  results.limits[0].repetition_medians_us.assign(kMaxRepetitions, kLongestTime);
  results.context.label = worst_text(128 << 10);  // the longest argument that Linux passes
  results.context.warnings.assign(2 * kMaxWarnings, worst_text(2 * kMaxReasonBytes));
  return results;
}

// Every value but the first follows a comma or an opening bracket.
std::size_t count_values(const std::string& text) {
  return std::count_if(text.begin(), text.end(),
                       [](char c) { return c == ',' || c == '[' || c == '{'; });
}

// Writes one record of each kind, and multiplies what it adds by how many there can be.
std::size_t largest_total(std::size_t (*measure)(const std::string&)) {
  const Results all = largest_records();
  const std::size_t empty = measure(to_json_text({{}, all.devices}));
  const auto added = [&](Results some, BenchmarkRows rows = BenchmarkRows::kPerCase) {
    some.devices = all.devices;
    return measure(to_json_text(some, rows)) - empty;
  };
  const auto share = [](std::size_t amount) { return amount / kMaxRepetitions + 1; };
  LimitRecord brief_limit = all.limits[0];
  brief_limit.repetition_medians_us.clear();
  const std::size_t ok = added({.cases = {all.cases[0]}});
  const std::size_t failed = added({.cases = {all.cases[2]}});
  const std::size_t row =
      share(added({.cases = {all.cases[0]}}, BenchmarkRows::kPerRepetition) - ok);
  const std::size_t limit = added({.limits = {brief_limit}});
  const std::size_t limit_repetition = share(added({.limits = all.limits}) - limit);
  // Rows belong to ok cases, so the most rows take that many cases away from the failed ones.
  const std::size_t cases_with_rows = kMaxRepetitionRows / kMaxRepetitions;
  return empty + added({all.context}) + cases_with_rows * ok +
         (kMaxCases - cases_with_rows) * std::max(ok, failed) + kMaxRepetitionRows * row +
         kMaxCases * (added({.fits = all.fits}) + kLimitsPerCase * limit) +
         kMaxLimitRepetitions * limit_repetition;
}

TEST(LargestFile, StaysWithinTheReadersLimits) {
  EXPECT_LT(largest_total([](const std::string& text) { return text.size(); }), kMaxResultBytes);
  EXPECT_LT(largest_total(count_values), kMaxResultValues);
}

TEST(LargestFile, ClipsReasonsAndWarnings) {
  const Results results = parse_results(to_json_text(largest_records()), "a.json");
  EXPECT_EQ(results.cases[2].reason, worst_text(kMaxReasonBytes - 3) + "...");
  EXPECT_EQ(results.context.warnings.size(), kMaxWarnings);
  EXPECT_EQ(results.context.warnings.back(), "and 201 more warnings");
}

TEST(LargestFile, LeavesOutRepetitionsPastTheBoundsAndSaysSo) {
  Results results = sample_results({sample_case("a", {1})});
  results.cases[0].repetition_medians_us.assign(kMaxRepetitionRows, 1);
  results.limits.emplace_back().repetition_medians_us.assign(kMaxLimitRepetitions + 1, 1);
  const std::string text = to_json_text(results, BenchmarkRows::kPerRepetition);
  EXPECT_LT(std::count(text.begin(), text.end(), '\n'), 100);
  const Results read = parse_results(text, "a.json");
  EXPECT_EQ(read.cases[0].repetition_medians_us.size(), kMaxRepetitionRows);
  EXPECT_TRUE(read.limits[0].repetition_medians_us.empty());
  EXPECT_THAT(read.context.warnings,
              testing::ElementsAre(HasSubstr("benchmarks"), HasSubstr("limits")));
}

}  // namespace
}  // namespace glclbench
