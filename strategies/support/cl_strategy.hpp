// The part that all OpenCL routes share: the same kernel, on a frame that the route provides.
#pragma once

#include <optional>
#include <vector>

#include "gpu/cl_images.hpp"
#include "strategies/strategy.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {

class ClStrategy : public Strategy {
 public:
  explicit ClStrategy(const Rig& rig);

  Answer answer(int slot) override;
  void poison(int slot) override;
  void read_output(int slot, std::span<std::byte> output) override;

 protected:
  // Says, once, whether the kernel will be given images or buffers, and what their bytes are like.
  enum class Source { kBuffer, kImage };
  void prepare_kernel(Source source, Arrival arrival = {});

  // A buffer on the device for a frame with tight rows.
  [[nodiscard]] cl::Buffer frame_buffer() const {
    return rig_.cl->buffer(CL_MEM_READ_ONLY, rig_.buffer_bytes());
  }

  void enqueue_kernel(int slot, const cl::Memory& frame);
  void enqueue_answer(int slot);

 private:
  struct Results {
    cl::Kernel kernel;
    cl::Buffer output, tallies;
    cl::Event read;
  };

  std::size_t group_size_ = 1, groups_ = 1;
  cl::Buffer reference_;
  std::vector<Results> results_;
  std::optional<PinnedMemory> host_tallies_;
};

}  // namespace glclbench
