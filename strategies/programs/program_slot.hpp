// A user's program on one slot of a route: from the frame as it is delivered to the output where
// the route wants it, with a copy only where a kernel cannot take the route's own object.
#pragma once

#include <optional>
#include <vector>

#include "strategies/programs/frame_check.hpp"

namespace glclbench {

class ProgramSlot {
 public:
  // `destination` is where the route wants the output, and `placing` how. It may be null.
  ProgramSlot(const Rig& rig, int slot, const Holding& delivery, const cl::Memory& destination,
              const Holding& placing, const Forms& reference, const cl::Buffer& tallies);

  void enqueue(const cl::Memory& frame);

  // What the kernels write, which is null if the program has no output.
  [[nodiscard]] cl::Memory output() const;

  // See Strategy::keep_result.
  void keep_result(const Parameter& result, std::span<std::byte> bytes);
  // From now on the output is a copy of the frame.
  void copy_instead();

 private:
  // A form of the frame that the route's object cannot be.
  struct Copy {
    bool image;
    Stage stage;
    Conversion conversion;
    cl::Memory object;
    bool if_read_only;  // it could, but a kernel may write to it
  };
  // Made beforehand, since frames may be handed over on a thread that cannot build programs.
  struct Keeping {
    Parameter result;
    std::span<std::byte> bytes;
    cl::Memory zeros, flat;
    std::optional<Conversion> clearing, flattening;
  };

  Forms forms_from(const cl::Memory& frame);
  void read_result(const Forms& frame);

  const Rig& rig_;
  int slot_;
  bool checks_image_;
  std::vector<Copy> copies_;
  Launches launches_;
  FrameCheck check_;
  // Not retained: the route has to release it before the GL object or the memory behind it.
  cl_mem destination_;
  cl::Memory own_output_;  // where the kernels cannot write to that
  std::optional<Conversion> placement_, stand_in_;
  Stage placement_stage_ = Stage::kCopyBack;
  std::optional<Keeping> kept_;
};

}  // namespace glclbench
