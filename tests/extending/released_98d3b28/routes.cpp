// The routes of release 98d3b28 and the one in its docs/extending.md, unchanged but for "then-" in
// their names. Never edit them. They are one source, since each takes seconds to compile alone.
#include "tests/extending/released_98d3b28/background_pbo.inc"
#include "tests/extending/released_98d3b28/external_buffer.inc"
#include "tests/extending/released_98d3b28/external_memory.inc"
#include "tests/extending/released_98d3b28/mapped_host.inc"
#include "tests/extending/released_98d3b28/mapped_pbo.inc"
#include "tests/extending/released_98d3b28/my_route.inc"
#include "tests/extending/released_98d3b28/pbo_write.inc"
#include "tests/extending/released_98d3b28/readback.inc"
#include "tests/extending/released_98d3b28/shared_buffer.inc"
#include "tests/extending/released_98d3b28/shared_copy.inc"
#include "tests/extending/released_98d3b28/striped.inc"

namespace glclbench {

// The released names that none of them uses.
class ThenRest : public HostStrategy {
  bool use(const PersistentPbo& pbo, const WriteMapping& mapping) {
    return_from(0, pbo);
    return on_gpus() && mapping.data() != nullptr && padded_width(1) == kTile;
  }
};

}  // namespace glclbench
