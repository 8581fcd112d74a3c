#include "bench/measuring/scene/oracle.hpp"

#include <fmt/format.h>

#include "bench/measuring/scene/bands.hpp"
#include "bench/measuring/scene/values.hpp"

namespace glclbench {
namespace {

struct BandScratch {
  std::vector<std::byte> row;
  std::vector<float> frame, reference, differences;
  std::vector<double> expected, actual;
};

// Leaves the band's output values in `scratch.expected`.
Answer solve_band(const Scene& scene, const Job& job, const Variation& variation, int band,
                  BandScratch& scratch) {
  const Format& format = job.format;
  const int rows = std::min(kTile, job.size.height - band * kTile);
  const std::size_t values = static_cast<std::size_t>(job.size.width) * format.channels;
  scratch.row.resize(job.row_bytes());
  scratch.frame.resize(values);
  scratch.reference.resize(values);
  scratch.differences.resize(values * rows);
  for (int row = 0; row < rows; ++row) {
    const int y = band * kTile + row;
    scene.frame_row(variation, y, scratch.row.data());
    decode<float>(scratch.row.data(), format.channel_bytes, format.floats, scratch.frame);
    decode<float>(scene.reference().row(y), format.channel_bytes, format.floats, scratch.reference);
    std::transform(scratch.frame.begin(), scratch.frame.end(), scratch.reference.begin(),
                   &scratch.differences[row * values],
                   [](float a, float b) { return channel_difference(a, b); });
  }
  scratch.expected.clear();
  return job.workload.reference(
      {{job.size.width, rows}, format.channels, job.threshold, scratch.differences},
      scratch.expected);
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

Oracle::Oracle(const Scene& scene, const Job& job, int frames,
               const std::function<void()>& progress)
    : scene_(scene), job_(job) {
  // Answers coincide by chance only in small frames, where trying others is cheap.
  const int tries = job.size.pixels() <= 4096 ? 64 : 2;
  int number = 0;
  while (std::ssize(frames_) < frames) {
    const auto seen = [&](const Frame& frame) {
      return std::any_of(frames_.begin(), frames_.end(),
                         [&](const Frame& other) { return other.answer == frame.answer; });
    };
    Frame best = solve(scene.variation(number++));
    for (int attempt = 1; attempt < tries && seen(best); ++attempt) {
      const Frame other = solve(scene.variation(number++));
      if (!seen(other) || other.answer != frames_.back().answer) best = other;
    }
    distinct_ = distinct_ && !seen(best);
    frames_.push_back(best);
    progress();
  }
}

Oracle::Frame Oracle::solve(const Variation& variation) const {
  std::vector<Answer> bands(band_count(job_.size));
  for_each_band<BandScratch>(job_.size, [&](int band, BandScratch& scratch) {
    bands[band] = solve_band(scene_, job_, variation, band, scratch);
  });
  Frame frame{variation};
  for (int band = 0; band < std::ssize(bands); ++band)
    frame.answer.merge(bands[band], band * kTile);
  return frame;
}

bool Oracle::accepts(int frame, const Answer& answer) const {
  Answer expected = frames_[frame].answer;
  constexpr double kSumTolerance = 1e-9;
  if (job_.format.floats && std::fabs(answer.sum - expected.sum) <= kSumTolerance * expected.sum) {
    expected.sum = answer.sum;
  }
  return answer == expected;
}

std::optional<std::string> Oracle::first_wrong_value(int frame,
                                                     std::span<const std::byte> output) const {
  const OutputLayout layout(job_);
  if (layout.line_bytes == 0) return std::nullopt;
  std::vector<std::string> faults(band_count(job_.size));
  for_each_band<BandScratch>(job_.size, [&](int band, BandScratch& scratch) {
    solve_band(scene_, job_, variation(frame), band, scratch);
    const std::size_t count = layout.values_per_line;
    scratch.actual.resize(count);
    for (std::size_t line = 0; line < scratch.expected.size() / count; ++line) {
      const std::size_t y = band * kTile / layout.rows_per_line + line;
      decode<double>(&output[y * layout.line_bytes], layout.value_bytes, job_.format.floats,
                     scratch.actual);
      const auto [actual, expected] = std::mismatch(scratch.actual.begin(), scratch.actual.end(),
                                                    &scratch.expected[line * count]);
      if (actual == scratch.actual.end()) continue;
      const auto i = actual - scratch.actual.begin();
      const int channels = job_.format.channels;
      const std::string place =
          job_.workload.output == Output::kTiles
              ? fmt::format("tile ({}, {})", i, y)
              : fmt::format("pixel ({}, {}), channel {}", i / channels, y, "RGBA"[i % channels]);
      faults[band] = fmt::format("first bad {}: expected {}, got {}", place, *expected, *actual);
      return;
    }
  });
  std::erase(faults, "");
  return faults.empty() ? std::nullopt : std::optional(faults.front());
}

std::string Oracle::describe(const Answer& a) const {
  if (!job_.workload.region)
    return fmt::format("sum {}, max {}, changed {}", a.sum, a.max, a.changed);
  if (a.left > a.right) return fmt::format("changed {}, no box", a.changed);
  return fmt::format("changed {}, box ({}, {})-({}, {})", a.changed, a.left, a.top, a.right,
                     a.bottom);
}

}  // namespace glclbench
