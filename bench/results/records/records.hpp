// What a run found, as plain values. Members are named as in the result file.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/results/case.hpp"
#include "bench/results/records/figure_table.hpp"

namespace glclbench {

inline constexpr int kSchemaVersion = 1;
inline constexpr std::size_t kMaxCases = 10'000;
inline constexpr int kMaxRepetitions = 100;
inline constexpr std::size_t kMaxStoredSamples = 100;  // in one case's samples_us
inline constexpr std::size_t kMaxReasonBytes = 1000;

// How throughput is timed: as a run does it, and as in a file that does not say.
inline constexpr std::string_view kSteadyRun = "steady-run", kShortSamples = "short-samples";

enum class Status { kOk, kUnsupported, kMismatch, kError, kCrashed, kTimeout, kInterrupted };
inline constexpr std::array<std::string_view, 7> kStatusNames = {
    "ok", "unsupported", "mismatch", "error", "crashed", "timeout", "interrupted"};

inline std::string_view name_of(Status status) {
  return kStatusNames.at(static_cast<std::size_t>(status));
}

// Whether the status makes a run exit with 1.
inline bool is_failure(Status status) {
  return status != Status::kOk && status != Status::kUnsupported && status != Status::kInterrupted;
}

// Inclusive pixel coordinates from the top left.
struct BoxRecord {
  int left = 0, top = 0, right = 0, bottom = 0;
  bool operator==(const BoxRecord&) const = default;
};

// A workload's answer. Whole numbers are written as JSON integers; the largest is under 2^53.
// An answer without a `sum` is a region: its `box` is written, as null when nothing changed.
struct AnswerRecord {
  std::optional<double> sum;
  std::optional<double> max;
  std::uint64_t changed = 0;
  std::optional<BoxRecord> box;
  bool operator==(const AnswerRecord&) const = default;
};

// Stage name and time, in the order of a frame. No time: the driver does not tell.
using Stages = std::vector<std::pair<std::string, std::optional<double>>>;

// What may make a case's time doubtful.
struct FlagInfo {
  char mark;  // in tables
  std::string_view name, meaning;
};
inline constexpr auto kFlags = std::to_array<FlagInfo>({
    {'~', "noisy", "its samples or its repetitions scatter by more than 5%"},
    {'^', "drifting", "its time changed by more than 5% while it was sampled"},
    {'!', "suspect", "it is far faster than the machine's limits allow this route"},
    {'?', "disturbed", "the machine was slowed while it was measured, as by another process"},
    {'#', "uncalibrated",
     "its frames without the route did not take the render time that was asked for"},
});

// Of a case, where they are empty unless its status is ok, or of one repetition. docs/results.md
// says what each means.
struct Figures {
#define GLCLBENCH_MEMBER(name, type, ...) type name;
  GLCLBENCH_FIGURES(GLCLBENCH_MEMBER)
#undef GLCLBENCH_MEMBER
};

struct CaseRecord : Case, Figures {
  std::string name;
  std::uint64_t frame_bytes = 0;
  std::uint64_t kernel_bytes = 0;  // read and written by the workload

  // Where. `pair` numbers the run's combinations of GL device, context and CL device from 0. A
  // case without OpenCL, and a split case, carry the first pair of their GL device and context.
  int pair = 0;
  int gl_device = 0;
  std::optional<int> cl_device;  // none without OpenCL, and in a split case
  std::string gl_context;        // "glfw" or "egl"
  std::string gl_api = "gl";     // or "gles"
  bool uses_opencl = true;
  bool cross_device = false;
  bool emulated = false;  // a test double stood in for the driver

  Status status = Status::kInterrupted;
  std::optional<std::string> reason;
  std::optional<std::string> command;  // repeats a failed case alone
};

// What tells the contexts of one GL device apart: "egl", or "egl, gles".
std::string context_text(const auto& of) {
  return of.gl_api == "gl" ? of.gl_context : of.gl_context + ", " + of.gl_api;
}

// Whether the case is ok and has a time.
inline bool is_measured(const CaseRecord& record) {
  const double median_us = record.median_us.value_or(0);
  return record.status == Status::kOk && std::isfinite(median_us) && median_us > 0;
}

// One limit of the machine. Its `kind` is a name in `limit_kinds`.
struct LimitRecord {
  std::string kind;
  std::optional<std::string> workload;
  std::string format;
  int width = 0, height = 0;
  int pair = 0;
  int gl_device = 0;
  std::optional<int> cl_device;  // none for a ceiling of GL alone
  std::string gl_context;
  std::string gl_api = "gl";
  std::uint64_t bytes = 0;  // moved (read and written, on the device); 0 for a fixed cost
  double median_us = 0;
  std::optional<double> p05_us;  // the lowest of any repetition
  std::optional<double> gb_per_s;
  std::vector<double> repetition_medians_us;
  std::map<std::string, std::string> axes;  // others that it depends on: field and axis_text()
};

// time = fixed_us + us_per_mb * megabytes, over the sizes of one series of latency cases.
// Of the basic axes, only strategy, workload and format are stored.
struct FitRecord : Case {
  int pair = 0;
  int sizes = 0;
  double fixed_us = 0, us_per_mb = 0;
  std::optional<double> kernel_us_per_mb;  // the same slope for the kernel alone
  std::optional<double> copy_us_per_mb;    // and for a device copy
  std::optional<bool> zero_copy;           // none: the sizes or limits do not tell
};

struct DeviceRecord {
  std::string api;  // "gl" or "cl"
  int index = 0;    // as `glclbench devices` numbers them, for each API
  std::string name, vendor, driver;
  std::optional<std::string> platform;  // CL only
  std::optional<std::string> uuid, pcie_link;
  bool software = false;
  std::optional<bool> sharing_listed;  // CL only: cl_khr_gl_sharing is among its extensions
  std::optional<bool> sharing_works;   // CL only: none if no case tried it
};

struct CacheRecord {
  std::string type;
  int level = 0, size = 0, num_sharing = 0;
};

struct InputRecord {
  std::string role;  // "input", "reference" or "kernel"
  std::string name, sha256;
};

struct ContextRecord {
  // Google Benchmark's fields.
  std::string date;
  int num_cpus = 0, mhz_per_cpu = 0;
  bool cpu_scaling_enabled = false;
  std::vector<CacheRecord> caches;
  std::vector<double> load_avg;
  std::string library_build_type;

  std::string glclbench_version, glclbench_commit;
  std::string throughput_method = std::string(kShortSamples);
  std::string label;
  std::uint32_t seed = 0;
  std::map<std::string, std::string> options;  // as on the command line, without the dashes
  std::vector<InputRecord> inputs;
  std::string os, cpu;
  bool virtual_machine = false;
  bool emulated = false;
  bool complete = false;  // every repetition was run
  double duration_s = 0;
  double peak_memory_mb = 0;  // of the largest worker
  std::vector<std::string> warnings;
  std::map<std::string, std::string> custom;  // --benchmark_context
};

// The catalogue: see catalogue.hpp.
struct StrategyRecord {
  std::string name;
  std::string route;  // "gl-only", "host", "sharing" or "imported"; empty if unknown
  std::string summary;
  std::string colour;  // "#RRGGBB"
  std::string marker;  // circle, square, diamond, triangle, triangle-down, cross, plus or star
  std::optional<std::string> example;  // the name to give to `glclbench example`
};

struct AxisRecord {
  ForeignValue usual;  // its field and its default
  std::string label, role;
};

struct StageRecord {
  std::string name, label, colour;
  bool copies = false;  // a route with this stage is not zero-copy
};

struct LimitKindRecord {
  std::string name;
  std::string group, label;  // empty for a limit that is not shown
};

struct Results {
  ContextRecord context;
  std::vector<DeviceRecord> devices;
  std::vector<CaseRecord> cases;
  std::vector<LimitRecord> limits;
  std::vector<FitRecord> fits;
  std::vector<AxisRecord> foreign_axes;  // sorted by field; read, but not written
  std::vector<StrategyRecord> strategies;
  std::vector<StageRecord> stages;
  std::vector<LimitKindRecord> limit_kinds;
};

}  // namespace glclbench
