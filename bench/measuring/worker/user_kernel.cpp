#include "bench/measuring/worker/user_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "bench/measuring/scene/bands.hpp"
#include "bench/measuring/scene/row_checksum.hpp"
#include "gpu/pixels.hpp"
#include "strategies/support/consumer.hpp"

namespace glclbench {
namespace {

// What kernels/frame_check.cl makes of a word: all NaNs are one.
std::uint32_t counted(const Format& format, std::uint32_t word) {
  if (!format.floats) return word & checked_bits(format);
  if (format.channel_bytes == 4) return (word & 0x7fffffffU) > 0x7f800000U ? ~0U : word;
  for (const int shift : {0, 16}) {
    if ((word >> shift & 0x7fffU) > 0x7c00U) word |= 0xffffU << shift;
  }
  return word;
}

Answer frame_checksum(const Scene& scene, const Job& job, const Variation& variation) {
  std::atomic<std::uint32_t> total = 0;
  const std::size_t pixel_bytes = job.format.pixel_bytes();
  for_each_row(job.size, [&](int y) {
    std::vector<std::byte> row(job.row_bytes());
    scene.frame_row(variation, y, row.data());
    total += row_checksum(row, y, job.size.width, pixel_bytes,
                          [&](std::uint32_t word) { return counted(job.format, word); });
  });
  return {.sum = static_cast<double>(total)};
}

}  // namespace

Reference plain_run(const Scene& scene, const Job& job, ClContext& cl) {
  if (job.runs_program()) {
    return [&scene, job](const Variation& variation, std::span<std::byte> /*output*/) {
      return frame_checksum(scene, job, variation);
    };
  }
  return [&scene, job, &cl, runs = 0U](const Variation& variation,
                                       std::span<std::byte> output) mutable {
    Trace trace;
    const Rig rig{.job = job, .rows = {0, job.size.height}, .cl = &cl, .trace = &trace};
    Consumer consumer(rig, false, {}, {});
    // The slack behind the frame changes, so that a kernel which reads it is seen to vary.
    std::vector<std::byte> bytes(rig.buffer_bytes(), static_cast<std::byte>(++runs));
    for_each_row(job.size,
                 [&](int y) { scene.frame_row(variation, y, &bytes[y * job.row_bytes()]); });
    const cl::Buffer frame = filled_buffer(cl, bytes);
    consumer.poison(0);
    consumer.enqueue(0, frame);
    consumer.enqueue_answer(0);
    consumer.read_output(0, output);
    return consumer.answer(0);
  };
}

void require_steady_kernel(const Oracle& oracle) {
  if (oracle.job().runs_program()) return;
  for (int frame = 0; frame < oracle.frames(); ++frame) {
    if (oracle.repeats(frame)) continue;
    throw std::runtime_error(
        "the kernel's output varies from run to run on the same pixels, with no route involved; "
        "look for a race, an uninitialised variable or a read out of bounds");
  }
}

AnswerRecord stored_values(const OutputLayout& layout, std::span<const std::byte> output) {
  std::vector<double> values(layout.values_per_line);
  double sum = 0;
  std::optional<double> largest;
  for (std::size_t line = 0; line < output.size(); line += layout.line_bytes) {
    decode_pixels<double>(layout.format, &output[line], values);
    for (const double value : values) {
      if (!std::isfinite(value)) continue;
      sum += value;
      largest = std::max(largest.value_or(value), value);
    }
  }
  return {sum, largest.value_or(0)};
}

}  // namespace glclbench
