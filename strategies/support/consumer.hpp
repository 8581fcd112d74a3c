// What OpenCL does with a frame once a route has brought it: the job's kernel, and its answer.
// Every route gets the same one, so a route need not know the workload or the format.
#pragma once

#include <vector>

#include "gpu/cl_images.hpp"
#include "strategies/programs/program_slot.hpp"
#include "strategies/strategy.hpp"
#include "strategies/support/tally_buffer.hpp"

namespace glclbench {

// Where a route wants the output, because it takes it back to GL from there.
struct Destination {
  std::vector<cl::Memory> objects;  // buffers or images, one for each slot; none for the default
  Arrival arrival;                  // how the bytes are to lie in a buffer
  bool downloaded = false;          // by enqueue_download alone, so the default may be an image
};

// The source of a user's `process` for frames in buffers, with `before` ahead of the user's text.
// That begins on the line after kUserLines.
std::string process_source(const Rig& rig, const std::string& before);

// Filled by a call that no route uses, so that a route's fault cannot spoil it in the same way.
cl::Buffer filled_buffer(const ClContext& cl, std::span<const std::byte> bytes);

class Consumer {
 public:
  // `arrival` describes the frames that it will be given, which are images or buffers.
  Consumer(const Rig& rig, bool images, const Arrival& arrival, const Destination& destination);

  void enqueue(int slot, const cl::Memory& frame);
  void enqueue_answer(int slot);
  Answer answer(int slot);
  // The first half of the way back, for a route through host memory.
  void enqueue_download(int slot, void* host);
  // The same for some rows, which are counted from the rig's first. It is no stage.
  void enqueue_download(int slot, Rows rows, void* host, cl::Event* event);

  // The slot's output, unless the route has named a place for it.
  [[nodiscard]] const cl::Buffer& output(int slot) const { return slots_[slot].output; }
  void poison(int slot);
  void read_output(int slot, std::span<std::byte> output);
  // See Strategy::expect.
  void expect(const Image& frame);
  void keep_result(int slot, const Parameter& result, std::span<std::byte> bytes) {
    programs_.at(slot).keep_result(result, bytes);
  }

 private:
  void prepare_program(const Holding& delivery, const Destination& destination);

  struct Slot {
    TallyBuffer tallies;
    cl::Kernel kernel, copy;
    cl::Buffer output;
    cl::Event read;
  };

  const Rig& rig_;
  std::size_t group_size_ = 1, groups_ = 1;
  cl::Buffer reference_;
  std::vector<Slot> slots_;
  std::optional<Forms> reference_forms_;
  std::vector<ProgramSlot> programs_;  // a user's, in place of the slots' kernels
};

}  // namespace glclbench
