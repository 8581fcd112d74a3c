#include "bench/measuring/worker/shares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

#include "bench/measuring/worker/clock.hpp"
#include "bench/results/records/statistics.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

double frame_time_us(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle,
                     const std::vector<int>& rows) {
  FrameLoop loop(worker, info, oracle, {}, rows);
  std::vector<double> times(7);
  for (double& time : times) time = latency_frame(loop).total_us;
  return median(std::span(times).subspan(2));
}

}  // namespace

std::vector<int> rows_by_weight(int height, std::span<const double> weights) {
  // Each row of tiles goes to the device that is furthest behind its share.
  std::vector<int> rows(weights.size());
  for (int given = 0; given < height; given += kTile) {
    const auto claim = [&](std::size_t i) {
      return std::pair(rows[i] == 0 && weights[i] > 0, weights[i] / (rows[i] + kTile / 2.0));
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) best = claim(i) > claim(best) ? i : best;
    rows[best] += kTile;
  }
  // Only the last part may end inside a tile.
  *std::find_if(rows.rbegin(), rows.rend(), [](int count) { return count > 0; }) -=
      std::accumulate(rows.begin(), rows.end(), 0) - height;
  return rows;
}

std::vector<int> split_rows(WorkerState& worker, const StrategyInfo& info, const Oracle& oracle,
                            const Task& task) {
  const int height = task.height;
  if (height <= kTile) {
    throw Unsupported(
        fmt::format("a split gives out rows {} at a time, and the frame has {}; use a larger size",
                    kTile, height));
  }
  if (!task.weights.empty()) return rows_by_weight(height, task.weights);

  std::vector<double> speeds(worker.drivers().cl.size());
  for (std::size_t device = 0; device < speeds.size(); ++device) {
    std::vector<int> alone(speeds.size());
    alone[device] = height;
    speeds[device] = 1 / frame_time_us(worker, info, oracle, alone);
  }
  // Speeds alone mislead, since all parts wait for one readback: try shares on both sides of them.
  const auto fastest = std::max_element(speeds.begin(), speeds.end()) - speeds.begin();
  std::set<std::vector<int>> tried;
  std::vector<int> best;
  double best_us = std::numeric_limits<double>::infinity();
  for (const double favour : {0.5, 1.0, 2.0, 4.0, 16.0}) {
    std::vector<double> weights = speeds;
    weights[fastest] *= favour;
    const std::vector<int> rows = rows_by_weight(height, weights);
    if (!tried.insert(rows).second) continue;
    const double time_us = frame_time_us(worker, info, oracle, rows);
    if (time_us < best_us) best = rows;
    best_us = std::min(best_us, time_us);
  }
  return best;
}

}  // namespace glclbench
