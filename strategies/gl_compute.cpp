// gl-compute: the baseline. The same workload in a compute shader, and no OpenCL at all.
#include <algorithm>

#include "strategies/strategy.hpp"
#include "strategies/support/tally.hpp"
#include "strategies/support/unpacker.hpp"

namespace glclbench {
namespace {

class GlCompute final : public Strategy {
 public:
  explicit GlCompute(const Rig& rig)
      : Strategy(rig),
        stores_image_(rig.job.round_trip && rig.returned.front().storable() &&
                      (rig.job.format.floats || rig.job.format.pixel_bytes() == 4)),
        unpacker_(rig_),
        program_(rig.shaders->run_program(
            rig.job.route_surface(),
            {"differences.glsl", "tally.glsl", std::string(rig.job.workload.kernel) + ".comp"},
            stores_image_)),
        groups_(rig.shaders->groups(gpu_items(rig.job, rig.rows.count, Shaders::batch()))),
        output_bytes_(stores_image_ ? 0 : rig.output_bytes()) {
    std::vector<std::byte> storage;
    const std::span<const std::byte> reference = padded_rows(*rig.reference, rig.rows, storage);
    require_storage_block(std::max(reference.size(), output_bytes_));
    reference_ = gl_buffer(reference.size(), 0, reference.data());
    for (int slot = 0; slot < rig.depth; ++slot) {
      // The shader writes its tallies straight into host memory, which saves reading them back.
      slots_.push_back({gl_buffer(std::max<std::size_t>(output_bytes_, 16)),
                        ResultBuffer(groups_ * sizeof(Tally))});
    }
    rig.note("sync", "fence");
  }

  void start(int slot) override {
    Slot& own = slots_[slot];
    const auto bind_frame = [&] { texture(slot).bind_sampled(0); };
    texture(slot).copies_to_sample() ? rig_.trace->gl(Stage::kGlCopy, bind_frame) : bind_frame();
    glUseProgram(program_);
    glUniform1ui(0, rig_.job.size.width);
    glUniform1ui(1, rig_.job.size.height);
    if (rig_.job.workload.region) glUniform1f(2, rig_.job.threshold);
    if (stores_image_) returned(slot).bind_image(0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, reference_.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, own.output.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, own.tallies.buffer().id());
    rig_.trace->gl(Stage::kKernel, [&] {
      glDispatchCompute(groups_, 1, 1);
      glMemoryBarrier(rig_.job.round_trip ? GL_ALL_BARRIER_BITS : own.tallies.barrier());
    });
    // The shader handles other pixels several to a word, which does not suit stores to an image.
    if (rig_.job.round_trip && !stores_image_) unpacker_.unpack(own.output, returned(slot));
    own.done.place();
  }

  Answer answer(int slot) override {
    slots_[slot].done.wait();
    const auto* tallies = reinterpret_cast<const Tally*>(slots_[slot].tallies.read());
    return merge_tallies({tallies, groups_}, rig_.job.format, 0);
  }

  void poison(int slot) override {
    fill_buffer(slots_[slot].output, kPoison);
    slots_[slot].tallies.fill(kPoison);
  }

  void read_output(int slot, std::span<std::byte> output) override {
    read_buffer(slots_[slot].output, output.first(output_bytes_));
  }

 private:
  struct Slot {
    GlObject output;
    ResultBuffer tallies;
    GlFence done;
  };
  bool stores_image_;
  Unpacker unpacker_;
  GLuint program_;
  GLuint groups_;
  std::size_t output_bytes_;
  GlObject reference_;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo gl_compute() {
  // Two trips to the GPU: the shader's own, and the dispatch that ends every timed frame.
  return {.name = "gl-compute",
          .route = Route::kGlOnly,
          .limit = {Limit::kGlDispatch, Limit::kGlDispatch, Limit::kKernelGl},
          .make = make<GlCompute>,
          .summary = "no OpenCL: a GL compute shader does the same work",
          .look = {"#808080", Marker::kStar},
          .can = kEverything};
}

}  // namespace glclbench
