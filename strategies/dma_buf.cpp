// dma-buf: one linear buffer of Linux's is both the GL texture, as an EGL image, and OpenCL's
// buffer. It needs no Vulkan and no GL sharing, which the GPUs of ARM boards often lack.
#include "gpu/dma_buf.hpp"

#include <deque>

#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/gl_order.hpp"

namespace glclbench {
namespace {

class DmaBufRoute final : public ClStrategy {
 public:
  explicit DmaBufRoute(const Rig& rig) : ClStrategy(rig), importer_(*rig.cl), order_(rig_) {
    const Job& job = rig.job;
    require_possible();
    for (int slot = 0; slot < rig.depth; ++slot) {
      frames_.emplace_back(*rig.gl, importer_, job.route_surface(), rig.frame_access());
      if (!job.round_trip) continue;
      outputs_.emplace_back(*rig.gl, importer_, job.returned_surface(), rig.output_access());
    }
    // A GPU wants its own distance between rows. The workloads' kernels read at any, but a user's
    // kernel is promised tight rows, and every kernel writes at one distance only.
    Arrival arrival{.swapped = job.format.bgra};
    if (const std::size_t pitch = frames_.front().memory.pitch; pitch != job.row_bytes()) {
      if (!job.workload.from_user()) arrival.pitch = pitch / job.format.pixel_bytes();
      for (int slot = 0; slot < rig.depth && arrival.pitch == 0; ++slot) {
        tight_.push_back(rig.cl->buffer(CL_MEM_READ_WRITE, rig.buffer_bytes()));
      }
    }
    copies_back_ = job.round_trip && outputs_.front().memory.pitch != OutputLayout(job).line_bytes;
    Destination destination{.arrival = {.swapped = job.round_trip && job.format.bgra}};
    for (const DmaBufTexture& output : outputs_) {
      if (!copies_back_) destination.objects.push_back(output.cl);
    }
    prepare_kernel(Source::kBuffer, arrival, destination);
    rig.note("sync", order_.rule());
    if (copies_back_ || !tight_.empty()) rig.note("detour", "row-copy");
  }

  void start(int slot) override { order_.end_gl_work(slot); }

  void hand_over_together(Batch batch) override {
    const cl::CommandQueue& queue = rig_.queue(batch.front());
    const ClImporter* khronos = importer_.khronos();
    std::vector<cl::Memory> objects;
    for (const int slot : batch) {
      objects.push_back(frames_[slot].cl);
      if (rig_.job.round_trip) objects.push_back(outputs_[slot].cl);
    }
    order_.await_gl(batch);
    if (khronos != nullptr) {
      rig_.trace->cl(Stage::kAcquire, [&](cl::Event* event) {
        khronos->acquire(queue, objects, event, order_.events());
      });
    }
    for (const int slot : batch) process(slot);
    if (khronos != nullptr) {
      rig_.trace->cl(Stage::kRelease,
                     [&](cl::Event* event) { khronos->release(queue, objects, event); });
    }
    // The queue is in order, so an answer's arrival shows that the buffers are GL's again.
    for (const int slot : batch) enqueue_answer(slot);
  }

  void tune(const FrameTimer& frame_us) override {
    order_.tune(frame_us, importer_.khronos() != nullptr);
  }
  [[nodiscard]] const Texture& texture(int slot) const override { return frames_[slot].texture; }
  [[nodiscard]] const Texture& returned(int slot) const override { return outputs_[slot].texture; }

 private:
  void require_possible() const {
    if (!same_hardware(rig_.gl->device(), rig_.cl->info())) {
      throw Unsupported("GL and OpenCL are not on the same device; choose one GPU for both");
    }
    if (rig_.job.route_surface().kind != TextureKind::k2d) {
      throw Unsupported("a dma-buf holds one 2D picture; use --texture 2d");
    }
    if (!rig_.gl->is_egl()) throw Unsupported("only EGL imports a dma-buf; use --context egl");
  }

  void process(int slot) {
    const DmaBufTexture& frame = frames_[slot];
    if (!tight_.empty()) {
      copy_rows(Stage::kCopy, slot, {frame.cl, frame.memory.pitch},
                {tight_[slot], rig_.job.row_bytes()});
    }
    enqueue_kernel(slot, tight_.empty() ? frame.cl : tight_[slot]);
    if (!copies_back_) return;
    copy_rows(Stage::kCopyBack, slot, {consumer().output(slot), OutputLayout(rig_.job).line_bytes},
              {outputs_[slot].cl, outputs_[slot].memory.pitch});
  }

  struct Pitched {
    const cl::Buffer& buffer;
    std::size_t pitch;
  };
  void copy_rows(Stage stage, int slot, const Pitched& from, const Pitched& to) try {
    const cl::array<cl::size_type, 3> origin{};
    const cl::array<cl::size_type, 3> region{std::min(from.pitch, to.pitch),
                                             static_cast<cl::size_type>(rig_.rows.count), 1};
    rig_.trace->cl(stage, [&](cl::Event* event) {
      rig_.queue(slot).enqueueCopyBufferRect(from.buffer, to.buffer, origin, origin, region,
                                             from.pitch, 0, to.pitch, 0, nullptr, event);
    });
  } catch (const cl::Error& error) {
    if (error.err() != CL_INVALID_OPERATION || importer_.khronos() != nullptr) throw;
    throw Unsupported(
        "cl_arm_import_memory before version 1.1.0 cannot copy rows; use a width that is a "
        "multiple of 256");
  }

  DmaBufImporter importer_;
  GlOrder order_;
  std::deque<DmaBufTexture> frames_, outputs_;
  std::vector<cl::Buffer> tight_;
  bool copies_back_ = false;
};

}  // namespace

StrategyInfo dma_buf() {
  return {.name = "dma-buf",
          .route = Route::kImported,
          .limit = {Limit::kFloor},
          .make = make<DmaBufRoute>,
          .summary = "one linear dma-buf is both the GL texture and the CL buffer",
          .look = {"#00A5B8", Marker::kCircle},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced,
          .way_around = 1};
}

}  // namespace glclbench
