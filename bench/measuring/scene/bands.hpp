// Runs work on a frame's bands of rows, on all cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "platform/machine.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

inline int band_count(Size size) { return (size.height + kTile - 1) / kTile; }

// Each thread makes a `Scratch` once, and calls work(band, scratch) with it.
template <typename Scratch, typename Work>
void for_each_band(Size size, Work work) {
  std::atomic<int> next = 0;
  const auto take_bands = [&] {
    Scratch scratch;
    for (int band = next++; band < band_count(size); band = next++) work(band, scratch);
  };
  constexpr std::size_t kPixelsPerThread = 1 << 15;
  const std::size_t threads =
      std::min<std::size_t>(usable_cpus(), size.pixels() / kPixelsPerThread);
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < threads; ++i)
    others.push_back(std::async(std::launch::async, take_bands));
  take_bands();
  for (std::future<void>& other : others) other.get();
}

template <typename Work>
void for_each_row(Size size, Work work) {
  for_each_band<int>(size, [&](int band, int& /*scratch*/) {
    for (int y = band * kTile; y < std::min((band + 1) * kTile, size.height); ++y) work(y);
  });
}

}  // namespace glclbench
