// Copies a texture's rows, tight, into a GL buffer with a compute shader.
#pragma once

#include <algorithm>

#include "strategies/strategy.hpp"

namespace glclbench {

class Packer {
 public:
  // The most that GL may demand of a storage buffer's offset.
  static constexpr std::size_t kAlignment = 256;

  explicit Packer(const Rig& rig)
      : rig_(rig), program_(rig.shaders->run_program(rig.job.route_surface(), {"pack.comp"})) {
    require_storage_block(rig.buffer_bytes());
  }

  // The rig's first row lies at `offset` in the buffer; `rows` may be any part of the rig's.
  // The caller issues the memory barrier that the buffer's next use needs.
  void pack(const Texture& texture, Rows rows, const GlObject& buffer, std::size_t offset = 0,
            GLuint most_groups = ~0U) const {
    glUseProgram(program_);
    glUniform1ui(0, rig_.job.size.width);
    glUniform1ui(1, rig_.job.size.height);
    glUniform3ui(2, rig_.rows.first, rows.first, rows.first + rows.count);
    texture.bind_sampled(0);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer.id(), offset, rig_.buffer_bytes());
    constexpr std::size_t kBytesPerInvocation = 64;
    const std::size_t invocations = rows.count * rig_.job.row_bytes() / kBytesPerInvocation + 1;
    glDispatchCompute(std::min(rig_.shaders->groups(invocations), most_groups), 1, 1);
  }

  // The whole frame, for a device's OpenCL to read next.
  void pack_for_opencl(const Texture& texture, const GlObject& buffer) const {
    rig_.trace->gl(Stage::kGlCopy, [&] {
      pack(texture, rig_.rows, buffer);
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
    });
  }

 private:
  Rig rig_;
  GLuint program_;
};

}  // namespace glclbench
