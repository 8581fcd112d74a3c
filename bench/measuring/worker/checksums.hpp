// The GL commands that read an image which has come back from OpenCL, and take its checksum.
#pragma once

#include <vector>

#include "gpu/texture.hpp"
#include "strategies/support/shaders.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

class Checksums {
 public:
  static constexpr std::size_t kCapacity = 4096;

  Checksums(const Job& job, Shaders& shaders)
      : size_(job.size),
        program_(shaders.run_program(job.returned_surface(), {"checksum.comp"})),
        groups_(shaders.groups(job.size.pixels() / 4 + 1)) {
    clear();
  }

  // Issues the commands. At most kCapacity checksums can wait for take().
  void add(const Texture& returned) {
    glUseProgram(program_);
    glUniform1ui(0, size_.width);
    glUniform1ui(1, size_.height);
    glUniform1ui(2, count_++);
    glBindTextureUnit(0, returned.raw_view());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, sums_.id());
    glDispatchCompute(groups_, 1, 1);
  }

  [[nodiscard]] bool full() const { return count_ == kCapacity; }

  // Waits for those that were added since the last call.
  std::vector<std::uint32_t> take() {
    if (count_ == 0) return {};
    // Through a copy: a driver may move a buffer that the host reads into slower host memory.
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(sums_.id(), copy_.buffer.id(), 0, 0, count_ * sizeof(GLuint));
    clear();
    glFinish();
    const auto* sums = reinterpret_cast<const std::uint32_t*>(copy_.data);
    return {sums, sums + std::exchange(count_, 0)};
  }

 private:
  void clear() const {
    glClearNamedBufferData(sums_.id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
  }

  Size size_;
  GLuint program_, groups_;
  GlObject sums_ = gl_buffer(kCapacity * sizeof(GLuint));
  MappedGlBuffer copy_{kCapacity * sizeof(GLuint), GL_MAP_READ_BIT};
  std::size_t count_ = 0;
};

}  // namespace glclbench
