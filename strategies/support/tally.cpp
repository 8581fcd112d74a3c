#include "strategies/support/tally.hpp"

#include <algorithm>
#include <bit>

#include "strategies/support/shaders.hpp"

namespace glclbench {

Answer merge_tallies(std::span<const Tally> tallies, const Format& format, int first_row) {
  static_assert(sizeof(Tally) == 32);
  // This is inside the clock, and a GPU has thousands of groups, so the loop is kept to integers.
  // Totals that are the bits of doubles order as integers do.
  Tally all{.left = 0xffff, .top = 0xffff};
  double float_sum = 0;
  for (const Tally& tally : tallies) {
    if (format.floats) float_sum += std::bit_cast<double>(tally.sum);
    all = {all.sum + tally.sum,
           std::max(all.most, tally.most),
           all.changed + tally.changed,
           std::min(all.left, tally.left),
           std::min(all.top, tally.top),
           std::max(all.right, tally.right),
           std::max(all.bottom, tally.bottom)};
  }
  Answer answer;
  answer.merge({format.floats ? float_sum : static_cast<double>(all.sum),
                format.floats ? std::bit_cast<double>(all.most) : static_cast<double>(all.most),
                all.changed, all.left, all.top, all.right, all.bottom},
               first_row);
  return answer;
}

std::size_t gpu_items(const Job& job, int rows, int batch) {
  if (job.workload.from_user()) return Size{job.size.width, (rows + 3) / 4}.pixels();
  const int rows_per_item = job.workload.output == Output::kTiles ? kTile : batch;
  return padded_width(job.size.width) / run_length(job.format) *
         ((rows + rows_per_item - 1) / rows_per_item);
}

std::span<const std::byte> padded_rows(const Image& image, Rows rows,
                                       std::vector<std::byte>& storage) {
  const std::size_t pitch = pitch_of(image.size.width) * image.format.pixel_bytes();
  if (pitch == image.row_bytes()) return {image.row(rows.first), rows.count * pitch};
  storage.resize(rows.count * pitch);
  for (int y = 0; y < rows.count; ++y) {
    std::copy_n(image.row(rows.first + y), image.row_bytes(), &storage[y * pitch]);
  }
  return storage;
}

}  // namespace glclbench
