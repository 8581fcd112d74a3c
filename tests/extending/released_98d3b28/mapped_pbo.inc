// mapped-pbo: a persistently mapped pixel buffer is also the host memory of a CL buffer.
#include "strategies/support/wrapped_pbo.hpp"

namespace glclbench {

StrategyInfo then_mapped_pbo() {
  return {.name = "then-mapped-pbo",
          .route = Route::kHost,
          .limit = {Limit::kPinnedDownload, Limit::kPinnedUpload, Limit::kFloor},
          .make = make<WrappedPbo<Pinning::kGlMapping>>,
          .summary = "a persistently mapped pixel buffer is also a CL buffer's host memory",
          .look = {"#E69F00", Marker::kCircle},
          .can = kEverything};
}

}  // namespace glclbench
