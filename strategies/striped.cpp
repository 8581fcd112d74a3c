// striped: the frame goes through pinned host memory in strips. While GL downloads one strip,
// OpenCL uploads the one before.
//
// The kernel runs once, at the end: copies can overlap GL's work, but a kernel needs the GPU
// switched to OpenCL and back, and a kernel for each strip would pay that each time.
#include <cmath>

#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/early_switch.hpp"
#include "strategies/support/packer.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

// Each strip costs some calls, and the last one's upload overlaps nothing.
int strip_count(const Rig& rig) {
  constexpr std::size_t kLeastStripBytes = 4 << 20;
  const auto wanted =
      static_cast<int>(std::clamp<std::size_t>(rig.bytes() / kLeastStripBytes, 2, 8));
  return std::min(wanted, rig.rows.count);
}

// A driver with more dispatches on its hands may block in a call until it has finished them all,
// and the uploads would start late. A paced frame's uploads have a thread of their own.
std::size_t dispatches_ahead(const Rig& rig) { return rig.paced ? strip_count(rig) : 2; }

class Striped final : public ClStrategy {
 public:
  explicit Striped(const Rig& rig) : ClStrategy(rig), early_switch_(rig_) {
    const int count = strip_count(rig);
    for (int slot = 0; slot < rig.depth; ++slot) {
      Slot& own = slots_.emplace_back(
          Slot{SharedPages::accepted(*rig.cl, rig.buffer_bytes()), UploadTarget(rig)});
      if (rig.job.round_trip) own.output.emplace(*rig.cl, rig.output_bytes(), own.pages.pinning);
      for (int i = 0; i < count; ++i) {
        const int first = rig.rows.count * i / count;
        const int rows = rig.rows.count * (i + 1) / count - first;
        own.strips.push_back({{rig.rows.first + first, rows}, first * rig.job.row_bytes()});
      }
    }
    // A CPU copies faster than it shades, and rgb8's 12-byte stores would not fill bus packets.
    const auto aligned = [](const Slot& own) {
      return own.pages.pbo.offset % Packer::kAlignment == 0;
    };
    if (!rig.shaders->device().software && rig.job.format.channels != 3 &&
        !rig.textures.front().copies_to_sample() &&
        std::all_of(slots_.begin(), slots_.end(), aligned)) {
      packer_.emplace(rig);
    }
    prepare_kernel_for_uploads();
    rig.note("sync", "fence");
    rig.note("pinning", slots_.front().pages.way());
    download_by_shader(false);
  }

  void start(int slot) override {
    if (by_shader_) {
      for (std::size_t strip = 0; strip < dispatches_ahead(rig_); ++strip) dispatch(slot, strip);
      return;
    }
    Slot& own = slots_[slot];
    early_switch_.start_readback([&] {
      for (Strip& strip : own.strips) {
        texture(slot).read_into(strip.rows, own.pages.pbo.mapped.buffer,
                                own.pages.pbo.offset + strip.offset);
        strip.written.place();
      }
    });
  }

  void hand_over_together(Batch batch) override {
    for (const int slot : batch) upload_strips(slot);
    for (const int slot : batch) enqueue_kernel(slot, slots_[slot].frame.object());
    for (const int slot : batch) {
      enqueue_answer(slot);
      if (const auto& output = slots_[slot].output) download_strips(slot, *output);
    }
  }

  void upload_strips(int slot) {
    Slot& own = slots_[slot];
    const cl::CommandQueue& queue = rig_.queue(slot);
    const auto upload = [&](const Strip& strip, cl::Event* event) {
      own.frame.enqueue_write(queue, CL_FALSE, own_rows(strip),
                              own.pages.pinned.data() + strip.offset, event);
    };
    // The earlier strips' uploads hide behind the readback, and add nothing to the frame's time.
    const auto all_but_the_last_upload = [&] {
      for (std::size_t index = 0; index + 1 < own.strips.size(); ++index) {
        own.strips[index].written.wait();
        upload(own.strips[index], nullptr);
        queue.flush();
        if (by_shader_) dispatch(slot, index + dispatches_ahead(rig_));
      }
      own.strips.back().written.wait();
    };
    by_shader_ ? all_but_the_last_upload() : early_switch_.await_readback(all_but_the_last_upload);
    rig_.trace->cl(Stage::kUpload, [&](cl::Event* event) { upload(own.strips.back(), event); });
    early_switch_.after_upload(slot);
  }

  // The way back in strips too: GL uploads one while OpenCL downloads the next.
  void reclaim(int slot) override {
    Slot& own = slots_[slot];
    if (!own.output) return;
    const PersistentPbo& pbo = own.output->pbo;
    rig_.trace->host(Stage::kDownload, [&] {
      for (const Strip& strip : own.strips) {
        strip.downloaded.wait();
        returned(slot).write_from(strip.rows, pbo.mapped.buffer, pbo.offset + output_offset(strip));
        glFlush();
      }
    });
  }

  // A readback is the faster download where it can have a copy engine to itself. A compute shader
  // needs none.
  void tune(const FrameTimer& frame_us) override {
    if (!packer_ && !on_nvidia(rig_)) return;
    download_by_shader(packer_.has_value());
    const double shader_us = by_shader_ ? frame_us() : HUGE_VAL;
    download_by_shader(false);
    const double readback_us = on_nvidia(rig_) ? choose_copy_engine(frame_us) : frame_us();
    download_by_shader(shader_us < readback_us);
  }

 private:
  struct Strip {
    Rows rows;
    std::size_t offset;
    GlFence written;
    cl::Event downloaded;
  };
  struct Slot {
    SharedPages pages;
    UploadTarget frame;
    std::optional<SharedPages> output;
    std::vector<Strip> strips;
  };

  void download_by_shader(bool by_shader) {
    by_shader_ = by_shader;
    rig_.note("tuned", by_shader ? "shader" : "readback");
  }

  [[nodiscard]] Rows own_rows(const Strip& strip) const {
    return {strip.rows.first - rig_.rows.first, strip.rows.count};
  }
  [[nodiscard]] std::size_t output_offset(const Strip& strip) const {
    return OutputLayout(rig_.job).bytes(own_rows(strip).first);
  }

  void download_strips(int slot, const SharedPages& output) {
    for (Strip& strip : slots_[slot].strips) {
      consumer().enqueue_download(slot, own_rows(strip),
                                  output.pinned.data() + output_offset(strip), &strip.downloaded);
    }
    rig_.queue(slot).flush();
  }

  void dispatch(int slot, std::size_t index) {
    Slot& own = slots_[slot];
    if (!packer_ || index >= own.strips.size()) return;
    // Just enough work-groups to fill the bus. More of them crowd out the upload.
    const GLuint groups = rig_.job.format.pixel_bytes() == 1 ? 48 : 12;
    Strip& strip = own.strips[index];
    rig_.trace->gl(Stage::kGlReadback, [&] {
      packer_->pack(texture(slot), strip.rows, own.pages.pbo.mapped.buffer, own.pages.pbo.offset,
                    groups);
      glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    });
    strip.written.place();
  }

  EarlySwitch early_switch_;
  std::optional<Packer> packer_;
  bool by_shader_ = false;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo striped() {
  return {.name = "striped",
          .route = Route::kHost,
          .limit = {{Limit::kPinnedDownload, Limit::kPinnedBothWays}, Limit::kFloor},
          .make = make<Striped>,
          .summary = "GL downloads strips into pinned memory while OpenCL uploads the one before",
          .look = {"#785EF0", Marker::kCross},
          .can = kEverything,
          .thread = ClThread::kSecondIfPaced};
}

}  // namespace glclbench
