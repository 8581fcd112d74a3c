#include "strategies/programs/frame_check.hpp"

#include <set>

namespace glclbench {
namespace {

// With `image` the frame is one. Parameters that it does not look at get the tallies.
HelperKernel check_kernel(const Rig& rig, bool sums_frame, bool image, bool sums_output,
                          const std::vector<cl::Memory>& cleared, const cl::Buffer& tallies) {
  const Job& job = rig.job;
  const bool frame_image = sums_frame && image;
  const bool output_image = sums_output && job.program.takes(Parameter::kOutput, true);
  std::string buffers;
  for (std::size_t i = 0; i < cleared.size(); ++i) buffers += fmt::format(" X({})", i);
  Defines defines(job.format);
  defines.set("SUMS_FRAME", sums_frame).set("FRAME_IMAGE", frame_image);
  defines.set("SUMS_OUTPUT", sums_output).set("OUTPUT_IMAGE", output_image);
  defines.set("FRAME_BITS", fmt::format("{}u", checked_bits(job.format)));
  defines.set("BUFFERS(X)", buffers);
  HelperKernel check(rig, {frame_image || output_image}, defines, "frame_check.cl", "check_frame");
  cl::Kernel& kernel = check.kernel();
  if (!sums_frame) kernel.setArg(0, tallies);
  if (!sums_output) kernel.setArg(1, tallies);
  kernel.setArg(2, tallies);
  kernel.setArg<cl_uint>(3, job.size.width);
  kernel.setArg<cl_uint>(4, job.size.height);
  cl_uint index = 5;
  for (const cl::Memory& buffer : cleared) {
    kernel.setArg(index++, buffer);
    kernel.setArg<cl_uint>(index++, buffer.getInfo<CL_MEM_SIZE>() / sizeof(cl_uint4));
  }
  return check;
}

}  // namespace

std::uint32_t checked_bits(const Format& format) {
  return format.depth && format.packed() ? ~0U << format.fields.front().shift : ~0U;
}

FrameCheck::FrameCheck(const Rig& rig, const Launches& launches, bool image,
                       const cl::Buffer& tallies)
    : rig_(rig), image_(image) {
  const Program& program = rig.job.program;
  std::set<std::string> names;
  std::vector<cl::Memory> cleared;
  for (const Parameter& own : program.parameters(Parameter::kOwn)) {
    if (own.writable && !own.image() && names.insert(own.name).second)
      cleared.push_back(launches.own().at(own.name));
  }
  if (program.may_alter_frame())
    before_.emplace(check_kernel(rig, true, image, false, {}, tallies));
  if (!before_ || rig.job.round_trip || !cleared.empty())
    after_.emplace(check_kernel(rig, !before_, image, rig.job.round_trip, cleared, tallies));
}

void FrameCheck::enqueue(HelperKernel& check, const cl::CommandQueue& queue) const {
  rig_.trace->check([&](cl::Event* event) { check.enqueue(queue, event); });
}

void FrameCheck::before_kernels(const cl::CommandQueue& queue, const Forms& frame) {
  if (!before_) return;
  before_->kernel().setArg(0, frame.of(image_));
  enqueue(*before_, queue);
}

void FrameCheck::after_kernels(const cl::CommandQueue& queue, const Forms& frame,
                               const cl::Memory& output) {
  if (!after_) return;
  if (!before_) after_->kernel().setArg(0, frame.of(image_));
  if (rig_.job.round_trip) after_->kernel().setArg(1, output);
  enqueue(*after_, queue);
}

Answer FrameCheck::answer(std::span<const Tally> tallies) {
  std::uint32_t frame = 0, output = 0;
  for (const Tally& tally : tallies) {
    frame += static_cast<std::uint32_t>(tally.sum);
    output += tally.changed;
  }
  return {.sum = static_cast<double>(frame), .changed = output};
}

}  // namespace glclbench
