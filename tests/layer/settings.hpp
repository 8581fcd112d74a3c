// What GLCLBENCH_LAYER and GLCLBENCH_FAULT ask for.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "tests/layer/gpus.hpp"

namespace glclbench::layer {

inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

struct Options {
  bool bgra = false;
  bool srgb = false;
  bool unlisted = false;
  bool no_rgb8 = false;
  bool no_mip = false;
  bool glx_only = false;
  bool gl_event = false;
  bool egl_event = false;
  bool sync_fd = false;
  std::string dma_buf;  // "khr", "arm", or empty
  bool no_line = false;
  bool sorted_kernels = false;
  std::uint64_t max_alloc = kUnlimited;
  std::uint64_t max_image = kUnlimited;
  std::uint64_t free_memory = kUnlimited;
  std::uint64_t helper_seconds = 0;
  std::vector<const Gpu*> gpus;
  std::string log;
};

enum class FaultKind {
  kNone,
  kCrash,
  kAbort,
  kHang,
  kBabble,
  kError,
  kStale,
  kZeros,
  kSwapped,
  kTiled,
  kFlipped,
  kWrongPart,
  kDropRelease,
  kLastPixel,
  kNoMemory,
  kCrashRelease,
  kBrokenKernel,
  kCrashListing,
  kHangListing,
  kContext9999,
  kHangContext,
  kNullEntry,
  kDropWrite,
  kDropRead,
  kSlow,
  kSpin,
  kCrashExit,
};

struct Fault {
  FaultKind kind = FaultKind::kNone;
  std::string format;
  std::uint64_t width = 0;
  std::uint64_t min_bytes = 0;
  std::string platform;
  std::uint64_t process = 0;
  std::string counter;
  std::uint64_t after = 0;
  std::uint64_t count = kUnlimited;
  std::uint64_t microseconds = 0;
  std::uint64_t part = 0;
  std::uint64_t at = 0, bytes = 0;  // what a dropped transfer loses; without `bytes`, all of it
  std::string say;
};

// Both abort on anything they don't know, so that a misspelt test can't pass by testing nothing.
Options parse_options(std::string_view text);
Fault parse_fault(std::string_view text);

}  // namespace glclbench::layer
