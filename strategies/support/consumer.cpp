#include "strategies/support/consumer.hpp"

#include <algorithm>
#include <bit>

#include "gpu/errors.hpp"
#include "strategies/support/host_transfers.hpp"

namespace glclbench {
namespace {

struct Shape {
  bool cpu = false;
  std::size_t group = 1, groups = 1;
  int batch = 4;
  int stride = 1;
};

// See kernels/batches.cl.
Shape shape_for(const Rig& rig, bool image) {
  const cl::Device& device = rig.cl->device();
  const std::size_t units = rig.cl->info().compute_units;
  if (rig.cl->wants_cpu_shape())
    return {true, 1, std::min<std::size_t>(units * 8, rig.rows.count), 8};

  const int batch = image ? 2 : 4;
  // Interleaved runs must stay within a tile where the workload sums tiles.
  const int widest = rig.job.workload.output == Output::kTiles ? 4 : 32;
  const int stride = image && rig.job.format.pixel_bytes() == 4 ? widest : 1;
  const std::size_t group = std::bit_floor(std::min<std::size_t>(
      device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), rig.cl->info().software ? 32 : 256));
  // What the device holds at once. Each further group would be one more tally for the host to add.
  const std::size_t most = std::max<std::size_t>(units * 8, 256);
  const std::size_t groups = even_groups(gpu_items(rig.job, rig.rows.count, batch), group, most);
  return {false, group, groups, batch, stride};
}

bool is_image(const cl::Memory& memory) {
  return memory.getInfo<CL_MEM_TYPE>() != CL_MEM_OBJECT_BUFFER;
}

// The user's text keeps its own line numbers, and sees none of the host's macros.
std::string user_source(const Job& job, Defines defines, const std::string& before) {
  defines.set("WIDTH", job.size.width).set("HEIGHT", job.size.height);
  return defines.text() + joined_kernels({"images.cl", "user.cl"}) + defines.undoing() + before +
         std::string(kUserLines) + job.kernel_source + "\n" + joined_kernels({"user_main.cl"});
}

std::string source_for(const Rig& rig, const Shape& shape, bool images, const Arrival& arrival,
                       const Destination& destination, const std::string& before = "") {
  Defines defines(rig.job.format);
  defines.set("IMAGE", images).set("PADDED", arrival.padded).set("SWAPPED", arrival.swapped);
  defines.set("DECODED", arrival.decoded).set("DEPTH_IMAGE", arrival.depth);
  defines.set("LAYER", arrival.layer).set("PITCH", arrival.pitch);
  defines.set("OUT_IMAGE", !destination.objects.empty() && is_image(destination.objects.front()));
  defines.set("OUT_PADDED", destination.arrival.padded);
  defines.set("OUT_SWAPPED", destination.arrival.swapped);
  defines.set("CPU", shape.cpu).set("GROUP", shape.group);
  defines.set("BATCH", shape.batch).set("STRIDE", shape.stride);
  const std::string type = "#define GLCL_IMAGE " + image_type(arrival) + "\n";
  if (rig.job.workload.from_user()) return type + user_source(rig.job, defines, before);
  return type + defines.text() +
         joined_kernels({"images.cl", "runs.cl", "fields.cl", "differences.cl", "tally.cl",
                         "batches.cl", std::string(rig.job.workload.kernel) + ".cl"});
}

cl::Program built(const Rig& rig, const std::string& source) {
  if (!rig.job.workload.from_user()) return rig.cl->program(source);
  try {
    return rig.cl->program(source, rig.job.kernel_options);
  } catch (const DriverError& error) {
    throw Unsupported(error.what(), Cause::kBadKernel);
  }
}

}  // namespace

std::string process_source(const Rig& rig, const std::string& before) {
  return source_for(rig, shape_for(rig, false), false, {}, {}, before);
}

cl::Buffer filled_buffer(const ClContext& cl, std::span<const std::byte> bytes) {
  return cl.buffer(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
                   const_cast<std::byte*>(bytes.data()));
}

Consumer::Consumer(const Rig& rig, bool images, const Arrival& arrival,
                   const Destination& destination)
    : rig_(rig) {
  const Job& job = rig.job;
  if (job.runs_program()) {
    prepare_program({images, arrival}, destination);
    return;
  }
  const Shape shape = shape_for(rig, images);
  group_size_ = shape.group;
  groups_ = shape.groups;
  const cl::Program program = built(rig, source_for(rig, shape, images, arrival, destination));

  if (!job.workload.from_user()) {
    std::vector<std::byte> storage;
    const std::span<const std::byte> reference = padded_rows(*rig.reference, rig.rows, storage);
    reference_ = rig.cl->buffer(CL_MEM_READ_ONLY, reference.size());
    rig.queue(0).enqueueWriteBuffer(reference_, CL_TRUE, 0, reference.size(), reference.data());
  }

  const std::string name = std::string(job.workload.kernel) + "_kernel";
  for (int slot = 0; slot < rig.depth; ++slot) {
    Slot& own = slots_.emplace_back(Slot{TallyBuffer(*rig.cl, groups_)});
    if (destination.objects.empty()) {
      own.output = rig.cl->buffer(CL_MEM_WRITE_ONLY, std::max<std::size_t>(rig.output_bytes(), 16));
    }
    const auto bound = [&](const char* function) {
      cl::Kernel kernel(program, function);
      kernel.setArg(1, reference_() != nullptr ? reference_ : own.tallies.buffer());
      kernel.setArg<cl::Memory>(
          2, destination.objects.empty() ? own.output : destination.objects[slot]);
      kernel.setArg(3, own.tallies.buffer());
      kernel.setArg<cl_uint>(4, job.size.width);
      kernel.setArg<cl_uint>(5, rig.rows.count);
      kernel.setArg<cl_float>(6, job.threshold);
      return kernel;
    };
    own.kernel = bound(name.c_str());
    if (job.workload.from_user()) own.copy = bound("glcl_copy");
  }
}

void Consumer::prepare_program(const Holding& delivery, const Destination& destination) {
  const Job& job = rig_.job;
  const Forms& reference =
      reference_forms_.emplace(forms_of(rig_, Parameter::kReference, rig_.reference->bytes));
  for (int slot = 0; slot < rig_.depth; ++slot) {
    Slot& own = slots_.emplace_back(Slot{TallyBuffer(*rig_.cl, HelperKernel::groups(rig_))});
    cl::Memory place;
    Holding placing{false, destination.arrival};
    if (!destination.objects.empty()) {
      place = destination.objects[slot];
      if (is_image(place)) placing = {true, arrival_of(as_image(place), job.returned_surface())};
    } else if (job.round_trip && !(destination.downloaded && downloads_image(job))) {
      place = own.output = rig_.cl->buffer(CL_MEM_READ_WRITE, rig_.output_buffer_bytes());
    }
    programs_.emplace_back(rig_, slot, delivery, place, placing, reference, own.tallies.buffer());
  }
}

void Consumer::enqueue(int slot, const cl::Memory& frame) {
  if (!programs_.empty()) return programs_[slot].enqueue(frame);
  cl::Kernel& kernel = slots_[slot].kernel;
  kernel.setArg(0, frame);
  rig_.trace->cl(Stage::kKernel, [&](cl::Event* event) {
    rig_.queue(slot).enqueueNDRangeKernel(kernel, cl::NullRange, groups_ * group_size_, group_size_,
                                          nullptr, event);
  });
}

void Consumer::enqueue_answer(int slot) {
  const auto read = [&](cl::Event* event) {
    slots_[slot].tallies.enqueue_fetch(rig_.queue(slot), event);
  };
  rig_.trace->cl(Stage::kResultRead, read, &slots_[slot].read);
  rig_.queue(slot).flush();
}

Answer Consumer::answer(int slot) {
  slots_[slot].read.wait();
  if (!programs_.empty()) return FrameCheck::answer(slots_[slot].tallies.tallies());
  // A user's kernel tallies hashes, which are integers whatever the format.
  const Format& summed = rig_.job.workload.from_user() ? kFormats.front() : rig_.job.format;
  return merge_tallies(slots_[slot].tallies.tallies(), summed, rig_.rows.first);
}

void Consumer::enqueue_download(int slot, void* host) {
  rig_.trace->cl(Stage::kDownload, [&](cl::Event* event) {
    enqueue_download(slot, {0, rig_.rows.count}, host, event);
  });
}

void Consumer::enqueue_download(int slot, Rows rows, void* host, cl::Event* event) {
  const cl::CommandQueue& queue = rig_.queue(slot);
  if (output(slot)() == nullptr) {
    queue.enqueueReadImage(as_image(programs_.at(slot).output()), CL_FALSE,
                           {0, static_cast<cl::size_type>(rows.first), 0},
                           region_of({rig_.job.size.width, rows.count}), 0, 0, host, nullptr,
                           event);
    return;
  }
  const OutputLayout layout(rig_.job);
  queue.enqueueReadBuffer(output(slot), CL_FALSE, layout.bytes(rows.first),
                          layout.bytes(rows.count), host, nullptr, event);
}

void Consumer::poison(int slot) {
  for (const cl::Buffer& buffer : {slots_[slot].output, slots_[slot].tallies.buffer()}) {
    if (buffer() == nullptr) continue;
    rig_.queue(slot).enqueueFillBuffer(buffer, kPoison * 0x01010101U, 0,
                                       buffer.getInfo<CL_MEM_SIZE>());
  }
  rig_.queue(slot).finish();
}

void Consumer::expect(const Image& frame) {
  if (rig_.job.workload.from_user()) {
    for (ProgramSlot& program : programs_) program.copy_instead();
    for (Slot& own : slots_) own.kernel = own.copy;
    return;
  }
  std::vector<std::byte> storage;
  reference_ = cl::Buffer();  // first, so that the device need not hold two
  reference_ = filled_buffer(*rig_.cl, padded_rows(frame, rig_.rows, storage));
  for (Slot& own : slots_) own.kernel.setArg(1, reference_);
}

void Consumer::read_output(int slot, std::span<std::byte> output) {
  rig_.queue(slot).enqueueReadBuffer(slots_[slot].output, CL_TRUE, 0, rig_.output_bytes(),
                                     &output[OutputLayout(rig_.job).bytes(rig_.rows.first)]);
}

}  // namespace glclbench
