// striped: the frame goes through pinned host memory in strips. While GL downloads one strip,
// OpenCL uploads the one before.
//
// The kernel runs once, at the end: copies can overlap GL's work, but a kernel needs the GPU
// switched to OpenCL and back, and a kernel for each strip would pay that each time.
#include <cmath>

#include "strategies/support/copy_engines.hpp"
#include "strategies/support/host_strategy.hpp"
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
// and the uploads would start late.
constexpr std::size_t kDispatchesAhead = 2;

class Striped final : public HostStrategy {
 public:
  explicit Striped(const Rig& rig) : HostStrategy(rig) {
    const int count = strip_count(rig);
    for (int slot = 0; slot < rig.depth; ++slot) {
      Slot& own = slots_.emplace_back(
          Slot{SharedPages::accepted(*rig.cl, rig.buffer_bytes()), frame_buffer()});
      if (rig.job.round_trip) own.output.emplace(*rig.cl, rig.output_bytes(), own.pages.pinning);
      for (int i = 0; i < count; ++i) {
        const int first = rig.rows.count * i / count;
        const int rows = rig.rows.count * (i + 1) / count - first;
        own.strips.push_back({{rig.rows.first + first, rows},
                              first * rig.job.row_bytes(),
                              rows * rig.job.row_bytes()});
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
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    if (by_shader_) {
      for (std::size_t strip = 0; strip < kDispatchesAhead; ++strip) dispatch(slot, strip);
      return;
    }
    Slot& own = slots_[slot];
    start_readback([&] {
      for (Strip& strip : own.strips) {
        texture(slot).read_into(strip.rows, own.pages.pbo.mapped.buffer,
                                own.pages.pbo.offset + strip.offset);
        strip.written.place();
      }
    });
  }

  void hand_over(int slot) override {
    Slot& own = slots_[slot];
    const cl::CommandQueue& queue = rig_.queue(slot);
    std::size_t next = kDispatchesAhead;
    for (Strip& strip : own.strips) {
      strip.written.wait();
      const auto upload = [&](cl::Event* event) {
        queue.enqueueWriteBuffer(own.frame, CL_FALSE, strip.offset, strip.bytes,
                                 own.pages.pinned.data() + strip.offset, nullptr, event);
      };
      // The earlier strips' uploads hide behind the readback, and add nothing to the frame's time.
      if (&strip == &own.strips.back()) {
        enqueue_upload(slot, upload);
      } else {
        upload(nullptr);
        queue.flush();
      }
      if (by_shader_) dispatch(slot, next++);
    }
    enqueue_kernel(slot, own.frame);
    enqueue_answer(slot);
    if (own.output) download_strips(slot, *own.output);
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
    if (!packer_ && !on_nvidia()) return;
    by_shader_ = packer_.has_value();
    const double shader_us = by_shader_ ? frame_us() : HUGE_VAL;
    by_shader_ = false;
    const double readback_us = on_nvidia() ? choose_copy_engine(frame_us) : frame_us();
    by_shader_ = shader_us < readback_us;
  }

  [[nodiscard]] std::string_view tuned() const override {
    return by_shader_ ? "shader" : "readback";
  }
  [[nodiscard]] std::string_view pinning() const override { return slots_.front().pages.way(); }
  [[nodiscard]] std::string_view sync() const override { return "fence"; }

 private:
  struct Strip {
    Rows rows;
    std::size_t offset, bytes;
    GlFence written;
    cl::Event downloaded;
  };
  struct Slot {
    SharedPages pages;
    cl::Buffer frame;
    std::optional<SharedPages> output;
    std::vector<Strip> strips;
  };

  [[nodiscard]] std::size_t output_offset(const Strip& strip) const {
    return OutputLayout(rig_.job).bytes(strip.rows.first - rig_.rows.first);
  }

  void download_strips(int slot, const SharedPages& output) {
    for (Strip& strip : slots_[slot].strips) {
      rig_.queue(slot).enqueueReadBuffer(consumer().output(slot), CL_FALSE, output_offset(strip),
                                         OutputLayout(rig_.job).bytes(strip.rows.count),
                                         output.pinned.data() + output_offset(strip), nullptr,
                                         &strip.downloaded);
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

  std::optional<Packer> packer_;
  bool by_shader_ = false;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo then_striped() {
  return {.name = "then-striped",
          .route = Route::kHost,
          .limit = {{Limit::kPinnedDownload, Limit::kPinnedBothWays}, Limit::kFloor},
          .make = make<Striped>,
          .summary = "GL downloads strips into pinned memory while OpenCL uploads the one before",
          .look = {"#785EF0", Marker::kCross},
          .can = kEverything};
}

}  // namespace glclbench
