// pinned-pbo: ordinary pages are a pixel buffer, through GL_AMD_pinned_memory, and the host memory
// of a CL buffer. It is mapped-pbo for the drivers that refuse to wrap a mapping of GL's.
#include "strategies/support/wrapped_pbo.hpp"

namespace glclbench {

StrategyInfo pinned_pbo() {
  return {.name = "pinned-pbo",
          .route = Route::kHost,
          .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<WrappedPbo<Pinning::kOwnPages>>,
          .summary = "ordinary pages are both a pixel buffer and a CL buffer's host memory",
          .look = {"#8C510A", Marker::kDiamond},
          .can = kEverything};
}

}  // namespace glclbench
