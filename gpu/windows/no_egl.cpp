// What needs EGL, or Linux's dma-bufs.
#include "gpu/dma_buf.hpp"
#include "gpu/errors.hpp"
#include "gpu/queue_fence.hpp"

namespace glclbench {
namespace {

[[noreturn]] void lack_dma_bufs() { throw Unsupported("Windows has no dma-bufs"); }

}  // namespace

int egl_device_count() { return 0; }

std::unique_ptr<GlContext> create_egl_context(int /*device_index*/, const std::string& /*api*/) {
  throw Unsupported("Windows has no EGL");
}

std::vector<QueueFence> egl_queue_fences(const ClContext& /*cl*/) { return {}; }

DmaBuf allocate_dma_buf(const GlContext& /*gl*/, const Surface& /*surface*/) { lack_dma_bufs(); }
GlObject texture_in(const DmaBuf& /*memory*/, const Surface& /*surface*/) { lack_dma_bufs(); }
Exportable exportable(const DmaBuf& /*memory*/) { lack_dma_bufs(); }

}  // namespace glclbench
