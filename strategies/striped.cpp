// striped: the frame goes through pinned host memory in strips. While GL downloads one strip,
// OpenCL uploads the one before.
//
// A compute shader does the downloading. NVIDIA's driver tends to give GL's readback and
// OpenCL's upload the same copy engine, on which they can only take turns.
//
// The kernel runs once, at the end: copies can overlap GL's work, but a kernel needs the GPU
// switched to OpenCL and back, and a kernel for each strip would pay that each time.
#include "strategies/support/cl_strategy.hpp"
#include "strategies/support/packer.hpp"
#include "strategies/support/pages.hpp"

namespace glclbench {
namespace {

// Each strip costs some calls. The last one's upload need be no shorter than the GPU's switch to
// OpenCL, which runs beside it.
int strip_count(const Rig& rig) {
  constexpr std::size_t kLeastStripBytes = 4 << 20;
  const auto wanted =
      static_cast<int>(std::clamp<std::size_t>(rig.bytes() / kLeastStripBytes, 2, 8));
  return std::min(wanted, rig.rows.count);
}

// Downloads are issued only this many strips ahead. A driver with more on its hands may block in a
// call until it has finished them all, and the uploads would start late.
constexpr std::size_t kAhead = 2;

// Just enough work-groups to fill the bus. More of them crowd out the upload.
GLuint download_groups(const Format& format) { return format.pixel_bytes() == 1 ? 48 : 12; }

class Striped final : public ClStrategy {
 public:
  explicit Striped(const Rig& rig) : ClStrategy(rig) {
    const int count = strip_count(rig);
    for (int slot = 0; slot < rig.depth; ++slot) {
      PersistentPbo pbo(rig.buffer_bytes());
      PinnedMemory pinned(*rig.cl, rig.buffer_bytes(), pbo.data());
      Slot& own = slots_.emplace_back(Slot{std::move(pbo), std::move(pinned), frame_buffer()});
      for (int i = 0; i < count; ++i) {
        const int first = rig.rows.count * i / count;
        const int rows = rig.rows.count * (i + 1) / count - first;
        own.strips.push_back({{rig.rows.first + first, rows},
                              first * rig.job.row_bytes(),
                              rows * rig.job.row_bytes()});
      }
    }
    // A CPU copies faster than it shades, and rgb8's 12-byte stores would not fill bus packets.
    if (!rig.shaders->device().software && rig.job.format.channels != 3) packer_.emplace(rig);
    prepare_kernel(Source::kBuffer);
  }

  void start(int slot) override {
    for (std::size_t strip = 0; strip < kAhead; ++strip) download(slot, strip);
  }

  void hand_over(int slot) override {
    Slot& own = slots_[slot];
    const cl::CommandQueue& queue = rig_.queue(slot);
    std::size_t next = kAhead;
    for (Strip& strip : own.strips) {
      strip.written.wait();
      const auto upload = [&](cl::Event* event) {
        queue.enqueueWriteBuffer(own.frame, CL_FALSE, strip.offset, strip.bytes,
                                 own.pinned.data() + strip.offset, nullptr, event);
      };
      // The earlier strips' uploads hide behind the readback, and add nothing to the frame's time.
      if (&strip == &own.strips.back()) {
        rig_.trace->cl("upload", upload);
      } else {
        upload(nullptr);
        queue.flush();
      }
      download(slot, next++);
    }
    enqueue_kernel(slot, own.frame);
    enqueue_answer(slot);
  }

  [[nodiscard]] std::string_view sync() const override { return "fence"; }

 private:
  struct Strip {
    Rows rows;
    std::size_t offset, bytes;
    GlFence written;
  };
  struct Slot {
    PersistentPbo pbo;
    PinnedMemory pinned;  // the same pages, made known to OpenCL so that it copies them by DMA
    cl::Buffer frame;
    std::vector<Strip> strips;
  };

  void download(int slot, std::size_t index) {
    Slot& own = slots_[slot];
    if (index >= own.strips.size()) return;
    Strip& strip = own.strips[index];
    const GlObject& buffer = own.pbo.mapped.buffer;
    rig_.trace->gl("gl_readback", [&] {
      if (!packer_ || own.pbo.offset % Packer::kAlignment != 0)
        return texture(slot).read_into(strip.rows, buffer, own.pbo.offset + strip.offset);
      packer_->pack(texture(slot), strip.rows, buffer, own.pbo.offset,
                    download_groups(rig_.job.format));
      glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    });
    strip.written.place();
  }

  std::optional<Packer> packer_;
  std::vector<Slot> slots_;
};

}  // namespace

StrategyInfo striped() {
  return {"striped", Route::kHost, {"pinned_download|pinned_upload", "floor"}, make<Striped>};
}

}  // namespace glclbench
