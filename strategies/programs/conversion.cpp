#include "strategies/programs/conversion.hpp"

#include <bit>

#include "gpu/errors.hpp"

namespace glclbench {
namespace {

std::size_t group_size(const Rig& rig) {
  if (rig.cl->wants_cpu_shape()) return 1;
  return std::bit_floor(
      std::min<std::size_t>(rig.cl->device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                            rig.cl->info().software ? 32 : 256));
}

// Whether a copy of its bytes gives those of the format.
bool has_own_bytes(const Holding& holding, const Format& format) {
  const Arrival& arrival = holding.arrival;
  return !arrival.padded && !arrival.swapped &&
         !(holding.image && (format.channels == 3 || arrival.depth));
}

}  // namespace

bool Holding::plain() const {
  if (!image) return !arrival.padded && !arrival.swapped;
  return arrival.type == CL_MEM_OBJECT_IMAGE2D && !arrival.decoded && !arrival.depth &&
         !arrival.larger;
}

cl::Memory plain_object(const Rig& rig, bool image, cl_mem_flags access) {
  if (!image) return rig.cl->buffer(access, rig.buffer_bytes());
  const Job& job = rig.job;
  if (rig.cl->device().getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE)
    throw Unsupported("the CL device has no images, and your kernel takes one");
  require_image_size(*rig.cl, job.size);
  cl::ImageFormat format = stored_image_format(plain_format(job.format));
  if (job.format.bgra) format.image_channel_order = CL_BGRA;
  try {
    return cl::Image2D(rig.cl->context(), access, format, job.size.width, job.size.height);
  } catch (const cl::Error& error) {
    refuse("clCreateImage", error.err());
  }
}

cl::array<cl::size_type, 3> region_of(Size size) {
  return {static_cast<cl::size_type>(size.width), static_cast<cl::size_type>(size.height), 1};
}

HelperKernel::HelperKernel(const Rig& rig, const Holding& source, Defines defines,
                           const std::string& file, const char* name)
    : group_(group_size(rig)), items_(group_ * groups(rig)) {
  const Arrival& arrival = source.arrival;
  defines.set("IMAGE", source.image).set("GLCL_IMAGE", image_type(arrival));
  defines.set("PADDED", arrival.padded).set("SWAPPED", arrival.swapped);
  defines.set("DECODED", arrival.decoded).set("DEPTH_IMAGE", arrival.depth);
  defines.set("LAYER", arrival.layer).set("CPU", rig.cl->wants_cpu_shape()).set("GROUP", group_);
  kernel_ = cl::Kernel(
      rig.cl->program(defines.text() + joined_kernels({"images.cl", "words.cl", file})), name);
}

// What the device holds at once.
std::size_t HelperKernel::groups(const Rig& rig) {
  const std::size_t columns = Size{rig.job.size.width, (rig.job.size.height + 3) / 4}.pixels();
  const std::size_t most = rig.cl->info().compute_units * 8;
  return even_groups(columns, group_size(rig),
                     std::max<std::size_t>(most, rig.cl->wants_cpu_shape() ? 1 : 256));
}

// A GPU's driver copies an image at about half the speed of a kernel. A CPU's is far the faster.
Conversion::Conversion(const Rig& rig, const Holding& from, const Holding& to)
    : size_(rig.job.size), bytes_(rig.job.frame_bytes()), from_(from), to_(to) {
  const Format& format = rig.job.format;
  const bool by_driver = from.image == to.image ? !from.image : rig.cl->wants_cpu_shape();
  if (by_driver && has_own_bytes(from, format) && has_own_bytes(to, format)) return;
  Defines defines(format);
  defines.set("OUT_IMAGE", to.image).set("OUT_PADDED", to.arrival.padded);
  defines.set("OUT_SWAPPED", to.arrival.swapped);
  cl::Kernel& kernel = helper_.emplace(rig, from, defines, "convert.cl", "convert_frame").kernel();
  kernel.setArg<cl_uint>(2, size_.width);
  kernel.setArg<cl_uint>(3, size_.height);
}

void Conversion::enqueue(const cl::CommandQueue& queue, const cl::Memory& from,
                         const cl::Memory& to, cl::Event* event) {
  if (helper_) {
    helper_->kernel().setArg(0, from);
    helper_->kernel().setArg(1, to);
    helper_->enqueue(queue, event);
  } else if (from_.image) {
    const cl::size_type layer = from_.arrival.layer;
    queue.enqueueCopyImageToBuffer(as_image(from), as_buffer(to), {0, 0, layer}, region_of(size_),
                                   0, nullptr, event);
  } else if (to_.image) {
    queue.enqueueCopyBufferToImage(as_buffer(from), as_image(to), 0, {0, 0, 0}, region_of(size_),
                                   nullptr, event);
  } else {
    queue.enqueueCopyBuffer(as_buffer(from), as_buffer(to), 0, 0, bytes_, nullptr, event);
  }
}

}  // namespace glclbench
