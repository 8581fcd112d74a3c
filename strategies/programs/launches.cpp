#include "strategies/programs/launches.hpp"

#include "strategies/support/consumer.hpp"

namespace glclbench {
namespace {

cl::NDRange range_of(const Extent& extent) {
  if (extent.empty()) return cl::NullRange;
  if (extent.size() == 1) return {extent[0]};
  if (extent.size() == 2) return {extent[0], extent[1]};
  return {extent[0], extent[1], extent[2]};
}

// The check clears whole vectors, so there is room for a last one.
cl::Buffer guarded_buffer(const Rig& rig, std::size_t bytes, std::size_t guard_bytes) {
  const std::size_t most = rig.cl->device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  const std::size_t whole = (bytes + 15) / 16 * 16;
  const std::size_t total = whole + std::min(guard_bytes, most - std::min(most, whole));
  cl::Buffer buffer = rig.cl->buffer(CL_MEM_READ_WRITE, total);
  const cl::CommandQueue& queue = rig.queue(0);
  queue.enqueueFillBuffer<cl_uint>(buffer, 0, 0, whole);
  if (guard_bytes > 0 && total > bytes)
    queue.enqueueFillBuffer<cl_uchar>(buffer, kPoison, bytes, total - bytes);
  queue.finish();
  return buffer;
}

}  // namespace

cl::Memory filled_object(const Rig& rig, bool image, std::span<const std::byte> bytes,
                         std::size_t guard_bytes) {
  cl::Memory object =
      image ? plain_object(rig, true) : cl::Memory(guarded_buffer(rig, bytes.size(), guard_bytes));
  const cl::Buffer filled = filled_buffer(*rig.cl, bytes);
  Conversion(rig, {}, {image}).enqueue(rig.queue(0), filled, object);
  rig.queue(0).finish();
  return object;
}

Forms forms_of(const Rig& rig, Parameter::Role role, std::span<const std::byte> bytes,
               std::size_t guard_bytes) {
  Forms forms;
  for (const bool image : {false, true}) {
    if (rig.job.program.takes(role, image))
      forms.of(image) = filled_object(rig, image, bytes, guard_bytes);
  }
  return forms;
}

Launches::Launches(const Rig& rig, const Forms& reference, std::size_t guard_bytes) : rig_(rig) {
  const Job& job = rig.job;
  const cl::Program& program = rig.cl->program(job.kernel_source, job.kernel_options);
  for (const Launch& launch : job.program.launches) {
    cl::Kernel& kernel = kernels_.emplace_back(program, launch.kernel.c_str());
    grids_.emplace_back(range_of(launch.global_for(job.size)), range_of(launch.local));
    for (cl_uint index = 0; index < launch.parameters.size(); ++index)
      set_argument(kernel, index, launch.parameters[index], reference, guard_bytes);
  }
}

void Launches::set_argument(cl::Kernel& kernel, cl_uint index, const Parameter& parameter,
                            const Forms& reference, std::size_t guard_bytes) {
  const Job& job = rig_.job;
  if (parameter.role == Parameter::kReference) {
    kernel.setArg(index, reference.of(parameter.image()));
  } else if (parameter.role == Parameter::kOwn) {
    cl::Memory& object = own_[parameter.name];
    if (object() == nullptr && parameter.image()) {
      object = filled_object(rig_, true, std::vector<std::byte>(job.frame_bytes()));
    } else if (object() == nullptr) {
      // Constant memory is too small for a guard, and nothing writes there.
      object = guarded_buffer(rig_, job.program.bytes_of(parameter, job.format, job.size),
                              parameter.kind == Parameter::kConstant ? 0 : guard_bytes);
    }
    kernel.setArg(index, object);
  } else if (parameter.kind == Parameter::kLocal) {
    kernel.setArg(index, cl::Local(parameter.bytes));
  } else if (parameter.kind == Parameter::kSampler) {
    if (sampler_() == nullptr)
      sampler_ = {rig_.cl->context(), CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST};
    kernel.setArg(index, sampler_);
  } else if (parameter.kind == Parameter::kValue) {
    const std::vector<std::byte> value = number_argument(parameter, job.size);
    kernel.setArg(index, value.size(), value.data());
  }
}

void Launches::set_objects(const Forms& frame, const cl::Memory& output) {
  for (std::size_t i = 0; i < kernels_.size(); ++i) {
    cl_uint index = 0;
    for (const Parameter& parameter : rig_.job.program.launches[i].parameters) {
      if (parameter.role == Parameter::kFrame)
        kernels_[i].setArg(index, frame.of(parameter.image()));
      if (parameter.role == Parameter::kOutput) kernels_[i].setArg(index, output);
      ++index;
    }
  }
}

void Launches::enqueue(std::size_t index, const cl::CommandQueue& queue, cl::Event* event) const {
  const auto& [global, local] = grids_[index];
  queue.enqueueNDRangeKernel(kernels_[index], cl::NullRange, global, local, nullptr, event);
}

}  // namespace glclbench
