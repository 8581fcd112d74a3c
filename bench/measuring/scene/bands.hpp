// Runs work on a frame's bands of rows, on all cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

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
      std::min<std::size_t>(std::thread::hardware_concurrency(), size.pixels() / kPixelsPerThread);
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < threads; ++i)
    others.push_back(std::async(std::launch::async, take_bands));
  take_bands();
  for (std::future<void>& other : others) other.get();
}

}  // namespace glclbench
