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
        program_(
            job.runs_program()
                ? shaders.run_program(job.returned_surface(), {"any_nan.glsl", "checksum.comp"})
                : shaders.run_program(job.returned_surface(), {"checksum.comp"})),
        groups_(shaders.groups(job.size.pixels() / 4 + 1)) {
    fill_buffer(sums_, 0);
  }

  // Issues the commands. At most kCapacity checksums can wait for take().
  void add(const Texture& returned) {
    glUseProgram(program_);
    glUniform1ui(0, size_.width);
    glUniform1ui(1, size_.height);
    glUniform1ui(2, count_++);
    returned.bind_sampled(0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, sums_.id());
    glDispatchCompute(groups_, 1, 1);
  }

  [[nodiscard]] bool full() const { return count_ == kCapacity; }

  // Waits for those that were added since the last call.
  std::vector<std::uint32_t> take() {
    if (count_ == 0) return {};
    // Through a copy: a driver may move a buffer that the host reads into slower host memory.
    copy_buffer(sums_, copy_.buffer(), count_ * sizeof(GLuint));
    fill_buffer(sums_, 0);
    glFinish();
    const auto* sums = reinterpret_cast<const std::uint32_t*>(copy_.read());
    return {sums, sums + std::exchange(count_, 0)};
  }

 private:
  Size size_;
  GLuint program_, groups_;
  GlObject sums_ = gl_buffer(kCapacity * sizeof(GLuint));
  ResultBuffer copy_{kCapacity * sizeof(GLuint)};
  std::size_t count_ = 0;
};

}  // namespace glclbench
