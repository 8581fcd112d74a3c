#include "strategies/support/tally.hpp"

#include <algorithm>
#include <bit>

#include "strategies/support/shaders.hpp"

namespace glclbench {

Answer merge_tallies(std::span<const Tally> tallies, const Format& format, int first_row) {
  static_assert(sizeof(Tally) == 32);
  const auto value = [&](std::uint64_t total) {
    return format.floats ? std::bit_cast<double>(total)
                         : static_cast<double>(static_cast<std::int64_t>(total));
  };
  Answer answer;
  for (const Tally& tally : tallies) {
    answer.merge({value(tally.sum), value(tally.most), tally.changed, tally.left, tally.top,
                  tally.right, tally.bottom},
                 first_row);
  }
  return answer;
}

std::size_t gpu_items(const Job& job, int rows, int batch) {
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
