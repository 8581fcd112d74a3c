#include "bench/measuring/worker/sampler.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <numeric>
#include <utility>

#include "bench/results/records/statistics.hpp"
#include "platform/machine.hpp"

namespace glclbench {
namespace {

constexpr double kSettled = 0.02;
constexpr double kPrecisionGoal = 0.003;
constexpr double kFastUs = 1000;
constexpr double kMostSamples = 1e6;

constexpr const char* kFrames = "frames";
constexpr const char* kCpu = "cpu_s";

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Keeps the CPU time and prints nothing. The library's own reports cannot hold a failed case.
class SilentReporter final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (!run.counters.contains(kCpu)) continue;
      cpu_seconds += run.counters.at(kCpu);
      frames += run.counters.at(kFrames);
    }
  }

  double cpu_seconds = 0, frames = 0;
};

// The library's own CPU clock ticks only 64 times a second on Windows.
double cpu_seconds(const Subject& subject) {
  std::chrono::duration<double> time = thread_cpu_time();
  if (subject.other_cpu_time) time += subject.other_cpu_time();
  return time.count();
}

// The count is fixed because the library's own calibration would rerun the function, and does not
// bound the untimed work between samples.
void run_batch(const Subject& subject, long count, std::vector<double>& samples,
               SilentReporter& reporter) {
  std::exception_ptr failure;
  const auto body = [&](benchmark::State& state) {
    try {
      subject.begin();
      const double cpu_before = cpu_seconds(subject);
      for ([[maybe_unused]] auto iteration : state) {
        samples.push_back(subject.sample_us());
        state.SetIterationTime(samples.back() / 1e6);
      }
      state.counters[kCpu] = cpu_seconds(subject) - cpu_before;
      state.counters[kFrames] = static_cast<double>(count * subject.frames);
      state.SetBytesProcessed(static_cast<std::int64_t>(count * subject.bytes));
      subject.end();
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
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

double warm_up(const Subject& subject, const Sampling& sampling) {
  const Stopwatch total;
  subject.begin();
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
  subject.end();
  return typical;
}

Samples take_samples(const Subject& subject, const Sampling& sampling, double typical_us) {
  const Stopwatch total;
  SilentReporter reporter;
  Samples samples;
  double count = sampling.least;
  constexpr double kTurnUs = 20'000;
  const double batch =
      subject.in_turn ? std::max(3.0, kTurnUs / (typical_us * subject.frames)) : kMostSamples;
  if (subject.in_turn) subject.in_turn();
  while (count >= 1) {
    for (long left = std::lround(count); left > 0; left -= std::lround(batch)) {
      run_batch(subject, std::min(left, std::lround(batch)), samples.us, reporter);
      if (subject.in_turn) subject.in_turn();
    }
    if (sampling.exact) break;
    const auto taken = static_cast<double>(samples.us.size());
    const double measured_s = std::accumulate(samples.us.begin(), samples.us.end(), 0.0) / 1e6;
    const bool fast = std::min(typical_us, median(samples.us)) < kFastUs;
    count = std::max(fast ? sampling.least_if_fast - taken : 0,
                     std::ceil((sampling.least_time_s - measured_s) / measured_s * taken));
    if (count < 1 && median_precision(samples.us) > kPrecisionGoal) {
      // Doubles the samples, as far as the time allows.
      count = std::min(taken, std::floor(taken * (sampling.cap_s / total.seconds() - 1)));
    }
    count = std::min(count, kMostSamples - taken);
  }
  samples.cpu_us = reporter.cpu_seconds * 1e6 / reporter.frames;
  return samples;
}

}  // namespace glclbench
