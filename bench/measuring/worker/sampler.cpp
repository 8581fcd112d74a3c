#include "bench/measuring/worker/sampler.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <numeric>
#include <utility>

#include "bench/results/records/statistics.hpp"

namespace glclbench {
namespace {

constexpr double kSettled = 0.02;
// Repetitions differ by more than this leaves open, so further samples would add nothing.
constexpr double kPrecisionGoal = 0.01;
constexpr double kFastUs = 1000;
constexpr double kMostSamples = 1e6;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// The library's own reports cannot hold a failed case.
class SilentReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

// The count is fixed because the library's own calibration would rerun the function, and does not
// bound the untimed work between samples.
void run_batch(const Subject& subject, long count, std::vector<double>& samples) {
  std::exception_ptr failure;
  const auto body = [&](benchmark::State& state) {
    try {
      for ([[maybe_unused]] auto iteration : state) {
        samples.push_back(subject.sample_us());
        state.SetIterationTime(samples.back() / 1e6);
      }
    } catch (...) {
      failure = std::current_exception();
      state.SkipWithError("the case failed");
    }
  };
  samples.reserve(samples.size() + count);
  benchmark::RegisterBenchmark(subject.name.c_str(), body)
      ->UseManualTime()
      ->Iterations(count)
      ->Repetitions(1);
  SilentReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

double warm_up(const Subject& subject, const Sampling& sampling) {
  const Stopwatch total;
  double before = 0;
  double typical = 0;
  double next_end_s = 0;
  do {
    std::vector<double> window;
    const Stopwatch watch;
    // A second sample only where the first is short.
    while (window.empty() || watch.seconds() < sampling.cap_s / (window.size() < 2 ? 4 : 12))
      window.push_back(subject.sample_us());
    before = std::exchange(typical, median(window));
    next_end_s = total.seconds() + watch.seconds();
  } while (total.seconds() < sampling.least_warm_up_s ||
           (std::fabs(typical - before) > kSettled * typical && next_end_s < sampling.cap_s));
  return typical;
}

std::vector<double> take_samples(const Subject& subject, const Sampling& sampling,
                                 double typical_us) {
  const Stopwatch total;
  std::vector<double> samples;
  double count = sampling.least;
  while (count >= 1) {
    run_batch(subject, std::lround(count), samples);
    if (sampling.exact) break;
    const auto taken = static_cast<double>(samples.size());
    const double measured_s = std::accumulate(samples.begin(), samples.end(), 0.0) / 1e6;
    const bool fast = std::min(typical_us, median(samples)) < kFastUs;
    count = std::max(fast ? sampling.least_if_fast - taken : 0,
                     std::ceil((sampling.least_time_s - measured_s) / measured_s * taken));
    if (count < 1 && median_precision(samples) > kPrecisionGoal) {
      // Doubles the samples, as far as the time allows.
      count = std::min(taken, std::floor(taken * (sampling.cap_s / total.seconds() - 1)));
    }
    count = std::min(count, kMostSamples - taken);
  }
  return samples;
}

}  // namespace glclbench
