#include "bench/measuring/worker/yardstick.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <functional>

#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

// The median leaves out the first try, which warms the caches or switches the GPU back to GL, and
// one more that another program's frame held up.
double usual_us(const std::function<void()>& work) {
  std::array<double, 5> times_us{};
  for (double& time_us : times_us) time_us = microseconds_of(work);
  return median(times_us);
}

// Within any core's own cache, so that the case before leaves no trace in it. The ends do not come
// from the heap: AMD's Zen copies 17 times slower where they lie whole pages and a few bytes apart.
double copy_us() {
  constexpr std::size_t kBytes = 48 << 10;
  alignas(4096) static std::array<char, kBytes> from, to;
  from.fill(1);
  return usual_us([] {
    for (int copy = 0; copy < 32; ++copy)
      benchmark::DoNotOptimize(std::copy_n(from.data(), kBytes, to.data()));
  });
}

}  // namespace

Yardstick read_yardstick(WorkerState& worker, double groups) {
  if (worker.gl().device().software) return {.host_us = copy_us()};
  const double wait_us = usual_us([&] { worker.closing_dispatch(); });
  // Long enough that the work, and not the way to the GPU and back, makes most of the time.
  const double wanted_us = 2 * wait_us + 200;
  const Load load =
      groups > 0 ? Load(worker.shaders(), groups) : Load(worker.shaders(), wanted_us, [] {});
  const double gpu_us = usual_us([&] {
    load.issue();
    glFinish();
  });
  return {load.groups(), gpu_us, wait_us, copy_us()};
}

}  // namespace glclbench
