// The route of mapped-pbo and pinned-pbo: a pixel buffer's pages are also the host memory of a CL
// buffer. Both drivers reach them by DMA, and the CPU touches no pixel.
#pragma once

#include "strategies/support/host_strategy.hpp"
#include "strategies/support/pages.hpp"
#include "strategies/support/write_mapping.hpp"

namespace glclbench {

template <Pinning kPinning>
class WrappedPbo final : public HostStrategy {
 public:
  explicit WrappedPbo(const Rig& rig) : HostStrategy(rig), written_(rig.depth) {
    Destination destination;
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.push_back(wrap(slot, rig.buffer_bytes(), rig.bytes(), CL_MEM_READ_ONLY));
      if (!rig.job.round_trip) continue;
      outputs_.push_back(wrap(slot, rig.output_bytes(), rig.output_bytes(), CL_MEM_WRITE_ONLY));
      destination.objects.push_back(outputs_.back().mapping.buffer());
    }
    prepare_kernel(Source::kBuffer, {}, destination);
  }

  void start(int slot) override {
    const PersistentPbo& pbo = frames_[slot].pbo;
    start_readback([&] {
      texture(slot).read_into(rig_.rows, pbo.mapped.buffer, pbo.offset);
      written_[slot].place();
    });
  }

  // The device may cache a CL_MEM_USE_HOST_PTR buffer. Only a map before GL's write and an unmap
  // after it say that the bytes have changed; without them the kernel sees an old frame.
  void hand_over(int slot) override {
    written_[slot].wait();
    enqueue_mapped(slot, frames_[slot].mapping,
                   rig_.job.round_trip ? &outputs_[slot].mapping : nullptr);
  }

  void reclaim(int slot) override {
    frames_[slot].mapping.wait();
    if (rig_.job.round_trip) return_from(slot, outputs_[slot].pbo);
  }

  void tune(const FrameTimer& frame_us) override { tune_overlap(frame_us); }

  [[nodiscard]] std::string_view sync() const override { return "fence"; }

 private:
  struct Wrapped {
    PersistentPbo pbo;
    BufferMapping mapping;
  };

  Wrapped wrap(int slot, std::size_t bytes, std::size_t mapped_bytes, cl_mem_flags access) {
    PersistentPbo pbo(bytes, kPinning);
    const cl::Buffer buffer =
        rig_.cl->buffer(access | CL_MEM_USE_HOST_PTR, whole_pages(bytes), pbo.data());
    return {std::move(pbo), BufferMapping(rig_.queue(slot), buffer, mapped_bytes)};
  }

  std::vector<Wrapped> frames_, outputs_;
  std::vector<GlFence> written_;
};

}  // namespace glclbench
