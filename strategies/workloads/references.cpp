// The workloads, each with its CPU reference.
#include <algorithm>
#include <array>
#include <cmath>

#include "strategies/workloads/workload.hpp"

namespace glclbench {
namespace {

// An infinite difference is a change, but is left out of sums and maxima.
double summand(float difference) { return std::isinf(difference) ? 0 : difference; }

bool exceeds(std::span<const float> pixel, float threshold) {
  bool over = false;
  for (const float difference : pixel) over |= difference > threshold;
  return over;
}

Answer abs_diff(const Band& band, std::vector<double>& output) {
  Answer answer;
  for (int y = 0; y < band.size.height; ++y) {
    for (int x = 0; x < band.size.width; ++x) {
      double sum = 0;
      double largest = 0;
      for (const float difference : band.pixel(x, y)) {
        sum += summand(difference);
        largest = std::max(largest, summand(difference));
      }
      answer.sum += sum;
      answer.max = std::max(answer.max, largest);
      answer.changed += exceeds(band.pixel(x, y), 0) ? 1 : 0;
    }
  }
  output.insert(output.end(), band.differences.begin(), band.differences.end());
  return answer;
}

Answer changed_region(const Band& band, std::vector<double>& /*output*/) {
  Answer answer;
  for (int y = 0; y < band.size.height; ++y) {
    for (int x = 0; x < band.size.width; ++x) {
      // Frames that differ only under the threshold are told apart by their sums.
      if (band.threshold > 0) {
        for (const float difference : band.pixel(x, y)) answer.sum += summand(difference);
      }
      if (!exceeds(band.pixel(x, y), band.threshold)) continue;
      answer.merge({.changed = 1, .left = x, .top = y, .right = x, .bottom = y});
    }
  }
  return answer;
}

Answer tile_sad(const Band& band, std::vector<double>& output) {
  Answer answer;
  for (int left = 0; left < band.size.width; left += kTile) {
    double sum = 0;
    bool changed = false;
    for (int y = 0; y < band.size.height; ++y) {
      for (int x = left; x < std::min(left + kTile, band.size.width); ++x) {
        for (const float difference : band.pixel(x, y)) sum += summand(difference);
        changed |= exceeds(band.pixel(x, y), 0);
      }
    }
    output.push_back(sum);
    answer.merge({.sum = sum, .max = sum, .changed = changed ? 1U : 0U});
  }
  return answer;
}

constexpr std::array kWorkloads = {
    Workload{"abs-diff", "abs_diff", Output::kPixels, false, abs_diff, true, true},
    Workload{"changed-region", "changed_region", Output::kNothing, true, changed_region, true},
    Workload{"tile-sad", "tile_sad", Output::kTiles, false, tile_sad, true},
};

}  // namespace

std::span<const Workload> all_workloads() { return kWorkloads; }

}  // namespace glclbench
