// Where a kernel's work-groups write their tallies, and how those reach the host.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gpu/cl_context.hpp"
#include "strategies/support/tally.hpp"

namespace glclbench {

class TallyBuffer {
 public:
  TallyBuffer(ClContext& cl, std::size_t groups);

  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  // When `event` is complete, tallies() are those of the queue's last kernel.
  void enqueue_fetch(const cl::CommandQueue& queue, cl::Event* event) const;
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }

 private:
  cl::Buffer buffer_;
  bool in_host_memory_;
  std::optional<PinnedMemory> pinned_;
  std::vector<Tally> pageable_;
  std::span<Tally> tallies_;  // in one of those two
};

}  // namespace glclbench
