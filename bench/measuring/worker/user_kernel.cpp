#include "bench/measuring/worker/user_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "bench/measuring/scene/bands.hpp"
#include "gpu/pixels.hpp"
#include "strategies/support/consumer.hpp"

namespace glclbench {

Reference plain_run(const Scene& scene, const Job& job, ClContext& cl) {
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
  for (int frame = 0; frame < oracle.frames(); ++frame) {
    if (oracle.repeats(frame)) continue;
    throw std::runtime_error(
        "the kernel's output varies from run to run on the same pixels, with no route involved; "
        "look for a race, an uninitialised variable or a read out of bounds");
  }
}

AnswerRecord stored_values(const Oracle& oracle) {
  const OutputLayout layout(oracle.job());
  const std::vector<std::byte> output = oracle.expected_output(0);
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
