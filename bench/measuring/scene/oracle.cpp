#include "bench/measuring/scene/oracle.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "bench/measuring/scene/bands.hpp"
#include "bench/measuring/scene/row_checksum.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

// Calls work(y, bytes) for each line of the output, without its padding, on all cores.
template <typename Work>
void for_each_line(const Job& job, std::span<const std::byte> output, Work work) {
  const OutputLayout layout(job);
  if (layout.line_bytes == 0) return;
  for_each_row(job.size, [&](int row) {
    if (row % layout.rows_per_line != 0) return;
    work(row / layout.rows_per_line, output.subspan(layout.bytes(row), layout.used_bytes));
  });
}

std::array<std::uint64_t, 2> digest_of(const Job& job, std::span<const std::byte> output) {
  std::atomic<std::uint64_t> low = 0;
  std::atomic<std::uint64_t> high = 0;
  for_each_line(job, output, [&](int y, std::span<const std::byte> line) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(line.data(), line.size(), y);
    low += hash.low64;
    high += hash.high64;
  });
  return {low, high};
}

std::uint32_t checksum_of(const Job& job, std::span<const std::byte> output) {
  if (job.workload.output != Output::kPixels) return 0;
  std::atomic<std::uint32_t> total = 0;
  const std::size_t pixel_bytes = job.output_format().pixel_bytes();
  for_each_line(job, output, [&](int y, std::span<const std::byte> line) {
    total += row_checksum(line, y, job.size.width, pixel_bytes, std::identity());
  });
  return total;
}

}  // namespace

int cycle_length(int depth) {
  const auto prime = [](int n) {
    for (int divisor = 2; divisor * divisor <= n; ++divisor) {
      if (n % divisor == 0) return false;
    }
    return true;
  };
  int length = std::max(5, depth + 1);
  while (!prime(length)) ++length;
  return length;
}

Oracle::Oracle(const Scene& scene, const Job& job, int frames, Sources sources)
    : scene_(scene),
      job_(job),
      reference_(sources.reference ? std::move(sources.reference) : cpu_reference(scene, job)),
      frames_(std::move(sources.known)) {
  frames_.resize(std::min<std::size_t>(frames_.size(), frames));
  // Answers coincide by chance only in small frames, where trying others is cheap.
  const int tries = job.size.pixels() <= 4096 ? 64 : 2;
  const auto seen = [&](const SolvedFrame& frame) {
    return std::any_of(frames_.begin(), frames_.end(),
                       [&](const SolvedFrame& other) { return other.answer == frame.answer; });
  };
  std::vector<std::byte> output;
  while (this->frames() < frames) {
    SolvedFrame best = solve(scene.variation(this->frames()), output);
    for (int attempt = 1; attempt < tries && seen(best); ++attempt) {
      const SolvedFrame other = solve(scene.variation(this->frames(), attempt), output);
      if (!seen(other) || other.answer != frames_.back().answer) best = other;
    }
    frames_.push_back(best);
    if (sources.progress) sources.progress();
  }
}

SolvedFrame Oracle::solve(const Variation& variation, std::vector<std::byte>& output) const {
  output.resize(OutputLayout(job_).bytes(job_.size.height));
  const Answer answer = reference_(variation, output);
  return {variation, answer, digest_of(job_, output), checksum_of(job_, output)};
}

bool Oracle::distinct() const {
  for (int frame = 0; frame < frames(); ++frame) {
    for (int other = 0; other < frame; ++other) {
      if (answer(frame) == answer(other)) return false;
    }
  }
  return true;
}

bool Oracle::repeats(int frame) const {
  std::vector<std::byte> output;
  const SolvedFrame again = solve(variation(frame), output);
  return again.answer == answer(frame) && again.digest == frames_[frame].digest;
}

std::vector<std::byte> Oracle::expected_output(int frame) const {
  std::vector<std::byte> output(OutputLayout(job_).bytes(job_.size.height));
  reference_(variation(frame), output);
  return output;
}

// Generated floats are such that a tile's sum is exact in any order. A user's need not be.
bool Oracle::same_tile_sum(double expected, double actual) const {
  constexpr double kRounding = 1e-12;
  const bool inexact = job_.workload.output == Output::kTiles && job_.format.floats &&
                       job_.format.channel_bytes == 4 && scene_.input().has_value();
  return actual == expected || (inexact && std::fabs(actual - expected) <= kRounding * expected);
}

bool Oracle::accepts(int frame, const Answer& answer) const {
  Answer expected = frames_[frame].answer;
  if (job_.runs_program()) return answer.sum == expected.sum;
  constexpr double kSumTolerance = 1e-9;
  if (job_.format.floats && !job_.workload.from_user() &&
      std::fabs(answer.sum - expected.sum) <= kSumTolerance * expected.sum) {
    expected.sum = answer.sum;
  }
  if (same_tile_sum(expected.max, answer.max)) expected.max = answer.max;
  return answer == expected;
}

std::optional<std::string> Oracle::first_wrong_value(int frame,
                                                     std::span<const std::byte> output) const {
  if (digest_of(job_, output) == frames_[frame].digest) return std::nullopt;
  const OutputLayout layout(job_);
  const std::vector<std::byte> right = expected_output(frame);
  std::vector<double> expected(layout.values_per_line);
  std::vector<double> actual(layout.values_per_line);
  const auto same = [&](double a, double b) {
    return same_tile_sum(a, b) || (std::isnan(a) && std::isnan(b));
  };
  for (std::size_t y = 0; y * layout.line_bytes < right.size(); ++y) {
    decode_pixels<double>(layout.format, &right[y * layout.line_bytes], expected);
    decode_pixels<double>(layout.format, &output[y * layout.line_bytes], actual);
    const auto [wanted, got] =
        std::mismatch(expected.begin(), expected.end(), actual.begin(), same);
    if (wanted == expected.end()) continue;
    const auto i = wanted - expected.begin();
    const int channels = layout.format.channels;
    const std::string place = job_.workload.output == Output::kTiles
                                  ? fmt::format("tile ({}, {})", i, y)
                                  : fmt::format("pixel ({}, {}), channel {}", i / channels, y,
                                                (job_.format.bgra ? "BGRA" : "RGBA")[i % channels]);
    return fmt::format("first bad {}: expected {}, got {}", place, *wanted, *got);
  }
  return std::nullopt;
}

std::string Oracle::describe(const Answer& a) const {
  if (job_.runs_program()) return fmt::format("a frame with the checksum {}", a.sum);
  if (job_.workload.from_user())
    return fmt::format("a frame and an output with the hash {}", a.sum);
  if (!job_.workload.region) {
    return fmt::format("sum {}, max {}, changed {}", a.sum, a.max, a.changed);
  }
  const std::string sum = a.sum != 0 ? fmt::format(", sum {}", a.sum) : "";
  if (a.left > a.right) return fmt::format("changed {}, no box{}", a.changed, sum);
  return fmt::format("changed {}, box ({}, {})-({}, {}){}", a.changed, a.left, a.top, a.right,
                     a.bottom, sum);
}

}  // namespace glclbench
