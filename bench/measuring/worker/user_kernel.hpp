// A user's kernel has no CPU reference. What is right for a `process` is what it makes of the same
// frames, written plainly from host memory into a buffer. A program may vary from run to run, so
// what is right for it is only the checksum of the frame that it gets.
#pragma once

#include "bench/measuring/scene/oracle.hpp"
#include "bench/results/records/records.hpp"
#include "gpu/cl_context.hpp"

namespace glclbench {

// `scene` and `cl` must outlive it.
Reference plain_run(const Scene& scene, const Job& job, ClContext& cl);

// Throws if the kernel gives different outputs for the same frame, since no route can then be
// judged.
void require_steady_kernel(const Oracle& oracle);

// The sum and the largest of an output's stored values, leaving out any that is not finite.
AnswerRecord stored_values(const OutputLayout& layout, std::span<const std::byte> output);
// The same for the first frame of a `process`.
inline AnswerRecord stored_values(const Oracle& oracle) {
  return stored_values(OutputLayout(oracle.job()), oracle.expected_output(0));
}

}  // namespace glclbench
