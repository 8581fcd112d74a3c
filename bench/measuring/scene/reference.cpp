#include "bench/measuring/scene/reference.hpp"

#include <algorithm>
#include <vector>

#include "bench/measuring/scene/bands.hpp"
#include "bench/measuring/scene/values.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

struct BandScratch {
  std::vector<std::byte> row;
  std::vector<float> frame, reference, differences;
  std::vector<double> output;
};

// Leaves the band's output values in `scratch.output`.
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
    decode_pixels<float>(format, scratch.row.data(), scratch.frame);
    decode_pixels<float>(format, scene.reference().row(y), scratch.reference);
    std::transform(scratch.frame.begin(), scratch.frame.end(), scratch.reference.begin(),
                   &scratch.differences[row * values],
                   [](float a, float b) { return channel_difference(a, b); });
  }
  scratch.output.clear();
  return job.workload.reference(
      {{job.size.width, rows}, format.channels, job.threshold, scratch.differences},
      scratch.output);
}

}  // namespace

Reference cpu_reference(const Scene& scene, const Job& job) {
  return [&scene, job](const Variation& variation, std::span<std::byte> output) {
    const OutputLayout layout(job);
    std::vector<Answer> bands(band_count(job.size));
    for_each_band<BandScratch>(job.size, [&](int band, BandScratch& scratch) {
      bands[band] = solve_band(scene, job, variation, band, scratch);
      const std::span<const double> values = scratch.output;
      const std::size_t count = layout.values_per_line;
      for (std::size_t line = 0; count > 0 && line < values.size() / count; ++line) {
        encode_pixels(layout.format, values.subspan(line * count, count),
                      &output[layout.bytes(band * kTile) + line * layout.line_bytes]);
      }
    });
    Answer answer;
    for (int band = 0; band < std::ssize(bands); ++band) answer.merge(bands[band], band * kTile);
    return answer;
  };
}

}  // namespace glclbench
