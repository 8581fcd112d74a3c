// Copies an output from a GL buffer on the GPU into the texture that it returns to.
#pragma once

#include "strategies/strategy.hpp"

namespace glclbench {

class Unpacker {
 public:
  // A compute shader does it where one can write the format: GL's own upload from a buffer runs at
  // a small part of some GPUs' memory speed.
  explicit Unpacker(const Rig& rig) : rig_(rig) {
    if (!rig.job.round_trip || !rig.returned.front().storable()) return;
    require_storage_block(rig.output_bytes());
    program_ = rig.shaders->surface_program(rig.job.returned_surface(), {"unpack.comp"});
  }

  void unpack(const GlObject& buffer, const Texture& texture) const {
    const Size size = texture.surface().size;
    rig_.trace->gl(Stage::kGlUpload, [&] {
      if (program_ == 0) return texture.write_from({0, size.height}, buffer);
      glUseProgram(program_);
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.id());
      texture.bind_image(0);
      Shaders::dispatch_tiles(size);
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
    });
  }

 private:
  const Rig& rig_;
  GLuint program_ = 0;
};

}  // namespace glclbench
