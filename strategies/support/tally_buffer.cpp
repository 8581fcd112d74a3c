#include "strategies/support/tally_buffer.hpp"

#include "gpu/cl_devices.hpp"

namespace glclbench {
namespace {

// With cl_nv_create_buffer, a buffer that lies in pinned host memory and has no copy on the device.
// Its mapping is the buffer itself, so the kernel's stores need no read after them. After the
// release of a GL object it is the other way round: waiting without a read costs a GPU switch.
cl::Buffer buffer_on_host(const ClContext& cl, std::size_t bytes) {
  using Create = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  constexpr cl_bitfield kOnHostAndPinned = 3;
  if (cl.shares() || !has_extension(cl.device(), "cl_nv_create_buffer")) return {};
  const auto create = cl_extension_function<Create>(cl.device(), "clCreateBufferNV");
  if (create == nullptr) return {};
  return cl::Buffer(
      create(cl.context()(), CL_MEM_READ_WRITE, kOnHostAndPinned, bytes, nullptr, nullptr));
}

}  // namespace

TallyBuffer::TallyBuffer(ClContext& cl, std::size_t groups)
    : buffer_(buffer_on_host(cl, groups * sizeof(Tally))), in_host_memory_(buffer_() != nullptr) {
  const std::size_t bytes = groups * sizeof(Tally);
  if (!in_host_memory_) buffer_ = cl.buffer(CL_MEM_WRITE_ONLY, bytes);
  // Pinning spares a device with memory of its own a staging copy. Any other has no use for it,
  // and some refuse to read into a mapped buffer.
  if (cl.info().unified_memory && !in_host_memory_) {
    pageable_.resize(groups);
    tallies_ = pageable_;
    return;
  }
  const PinnedMemory& pinned =
      in_host_memory_ ? pinned_.emplace(cl, buffer_, CL_MAP_READ) : pinned_.emplace(cl, bytes);
  tallies_ = {reinterpret_cast<Tally*>(pinned.data()), groups};
}

void TallyBuffer::enqueue_fetch(const cl::CommandQueue& queue, cl::Event* event) const {
  if (in_host_memory_) {
    queue.enqueueMarkerWithWaitList(nullptr, event);
  } else {
    queue.enqueueReadBuffer(buffer_, CL_FALSE, 0, tallies_.size_bytes(), tallies_.data(), nullptr,
                            event);
  }
}

}  // namespace glclbench
