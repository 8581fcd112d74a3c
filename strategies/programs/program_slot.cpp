#include "strategies/programs/program_slot.hpp"

namespace glclbench {
namespace {

bool has_flag(const cl::Memory& object, cl_mem_flags flag) {
  return (object.getInfo<CL_MEM_FLAGS>() & flag) != 0;
}

Stage stage_of(bool from_image, bool to_image) {
  if (from_image == to_image) return Stage::kCopy;
  return from_image ? Stage::kImageToBuffer : Stage::kBufferToImage;
}

// If the program takes both forms, one is made from the other, and shows the faults of both.
bool checks_image(const Program& program, const Holding& delivery) {
  return program.takes(Parameter::kFrame, !delivery.image) != delivery.image;
}

}  // namespace

ProgramSlot::ProgramSlot(const Rig& rig, int slot, const Holding& delivery,
                         const cl::Memory& destination, const Holding& placing,
                         const Forms& reference, const cl::Buffer& tallies)
    : rig_(rig),
      slot_(slot),
      checks_image_(checks_image(rig.job.program, delivery)),
      launches_(rig, reference),
      check_(rig, launches_, checks_image_, tallies),
      destination_(destination()) {
  const Program& program = rig.job.program;
  for (const bool image : {false, true}) {
    if (!program.takes(Parameter::kFrame, image)) continue;
    const bool fits = delivery.image == image && delivery.plain();
    if (fits && (image || !program.may_alter_frame())) continue;
    copies_.push_back({image, stage_of(delivery.image, image), Conversion(rig, delivery, {image}),
                       plain_object(rig, image), fits});
  }
  if (!program.has_output()) return;
  const bool image = program.takes(Parameter::kOutput, true);
  // The check reads the output, and so may a later kernel.
  if (destination() != nullptr && placing.image == image && placing.plain() &&
      !has_flag(destination, CL_MEM_WRITE_ONLY))
    return;
  own_output_ = filled_object(rig, image, std::vector<std::byte>(rig.job.frame_bytes()));
  if (destination() == nullptr) return;
  placement_.emplace(rig, Holding{image}, placing);
  if (placing.image != image) placement_stage_ = Stage::kConvertOutput;
}

cl::Memory ProgramSlot::output() const {
  return own_output_() != nullptr ? own_output_ : cl::Memory(destination_, true);
}

Forms ProgramSlot::forms_from(const cl::Memory& frame) {
  Forms forms{frame, frame};
  for (Copy& copy : copies_) {
    if (copy.if_read_only && !has_flag(frame, CL_MEM_READ_ONLY)) continue;
    rig_.trace->cl(copy.stage, [&](cl::Event* event) {
      copy.conversion.enqueue(rig_.queue(slot_), frame, copy.object, event);
    });
    forms.of(copy.image) = copy.object;
  }
  return forms;
}

void ProgramSlot::enqueue(const cl::Memory& frame) {
  const cl::CommandQueue& queue = rig_.queue(slot_);
  const Forms forms = forms_from(frame);
  const cl::Memory written = output();
  check_.before_kernels(queue, forms);
  // A kernel need not write all of its output, and what is kept must not depend on the route.
  if (kept_ && kept_->clearing) kept_->clearing->enqueue(queue, kept_->zeros, written);
  if (stand_in_) {
    stand_in_->enqueue(queue, forms.of(checks_image_), written);
  } else {
    launches_.set_objects(forms, written);
    for (std::size_t index = 0; index < rig_.job.program.launches.size(); ++index) {
      rig_.trace->cl(Stage::kKernel,
                     [&](cl::Event* event) { launches_.enqueue(index, queue, event); });
    }
  }
  if (kept_) read_result(forms);
  check_.after_kernels(queue, forms, written);
  if (!placement_) return;
  rig_.trace->cl(placement_stage_, [&](cl::Event* event) {
    placement_->enqueue(queue, written, cl::Memory(destination_, true), event);
  });
}

void ProgramSlot::keep_result(const Parameter& result, std::span<std::byte> bytes) {
  Keeping& keeping = kept_.emplace(Keeping{result, bytes});
  const Program& program = rig_.job.program;
  if (program.has_output()) {
    keeping.zeros = filled_object(rig_, false, std::vector<std::byte>(rig_.job.frame_bytes()));
    keeping.clearing.emplace(rig_, Holding{}, Holding{program.takes(Parameter::kOutput, true)});
  }
  if (!result.image()) return;
  keeping.flat = plain_object(rig_, false);
  keeping.flattening.emplace(rig_, Holding{true}, Holding{});
}

void ProgramSlot::read_result(const Forms& frame) {
  std::optional<Keeping> keeping = std::move(kept_);
  kept_.reset();
  if (!keeping) return;
  const Parameter& result = keeping->result;
  cl::Memory object = result.role == Parameter::kOutput ? output()
                      : result.role == Parameter::kOwn  ? launches_.own().at(result.name)
                                                        : frame.of(result.image());
  if (keeping->flattening) {
    keeping->flattening->enqueue(rig_.queue(slot_), object, keeping->flat);
    object = keeping->flat;
  }
  rig_.queue(slot_).enqueueReadBuffer(as_buffer(object), CL_TRUE, 0, keeping->bytes.size(),
                                      keeping->bytes.data());
}

void ProgramSlot::copy_instead() {
  stand_in_.emplace(rig_, Holding{checks_image_},
                    Holding{rig_.job.program.takes(Parameter::kOutput, true)});
}

}  // namespace glclbench
