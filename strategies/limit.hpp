// The limits of a machine that a run measures, and of which a route's bound is made.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

// In the order of kLimits.
enum class Limit {
  kPinnedUpload,
  kPageableUpload,
  kPinnedDownload,
  kPageableDownload,
  kPinnedBothWays,
  kPboReadback,
  kDirectReadback,
  kDeviceCopy,
  kKernelBuffer,
  kKernelImage,
  kKernelGl,
  kRender,
  kGlDispatch,
  kSwitch,
  kFloor,
  kAcquireRelease,
  kSharedImageInTurn,
};

struct LimitInfo {
  // What it depends on, besides GL's device and context and the frame's format and size.
  enum Scope { kGl, kGlWorkload, kCl, kClWorkload };
  // The bytes that it moves.
  enum Moves { kNothing, kFrame, kTwoFrames, kKernelBytes };

  // What it keeps busy, which decides what it can overlap in a bound.
  enum Occupies { kBus, kDevice, kHandOver };

  std::string_view name;
  Scope scope;
  Moves moves;
  Occupies occupies;
  std::string_view group, label;  // for readers; a limit without them is in the file only
  bool by_texture = false;  // it also depends on the kind of texture, and on how that is rendered

  [[nodiscard]] constexpr bool uses_opencl() const { return scope == kCl || scope == kClWorkload; }
  [[nodiscard]] constexpr bool uses_workload() const {
    return scope == kGlWorkload || scope == kClWorkload;
  }
};

inline constexpr auto kLimits = [] {
  using enum LimitInfo::Scope;
  using enum LimitInfo::Moves;
  using enum LimitInfo::Occupies;
  return std::to_array<LimitInfo>({
      {"pinned_upload", kCl, kFrame, kBus, "host to device", "pinned"},
      {"pageable_upload", kCl, kFrame, kBus, "host to device", "pageable"},
      {"pinned_download", kCl, kFrame, kBus, "device to host", "pinned"},
      {"pageable_download", kCl, kFrame, kBus, "device to host", "pageable"},
      {"pinned_both_ways", kCl, kTwoFrames, kBus, "both ways at once", "pinned"},
      {"pbo_readback", kGl, kFrame, kBus, "GL readback", "into a PBO", true},
      {"direct_readback", kGl, kFrame, kBus, "GL readback", "direct", true},
      {"device_copy", kCl, kTwoFrames, kDevice, "on the device", "copy"},
      {"kernel_buffer", kClWorkload, kKernelBytes, kDevice, "kernel alone", "CL buffer"},
      {"kernel_image", kClWorkload, kKernelBytes, kDevice, "kernel alone", "CL image"},
      {"kernel_gl", kGlWorkload, kKernelBytes, kDevice, "kernel alone", "GL shader", true},
      {"render", kGl, kFrame, kDevice, "GL alone", "rendering", true},
      {"gl_dispatch", kGl, kNothing, kHandOver, "GL alone", "empty dispatch"},
      {"switch", kCl, kNothing, kHandOver, "GL to CL and back", "switching"},
      {"floor", kClWorkload, kNothing, kHandOver, "GL to CL and back", "with the kernel"},
      {"acquire_release", kCl, kNothing, kHandOver, "GL to CL and back", "acquire and release",
       true},
      {"shared_image_in_turn", kClWorkload, kNothing, kHandOver, "", "", true},
  });
}();

constexpr const LimitInfo& info_of(Limit limit) {
  return kLimits.at(static_cast<std::size_t>(limit));
}

constexpr std::optional<Limit> limit_named(std::string_view name) {
  for (std::size_t i = 0; i < kLimits.size(); ++i) {
    if (kLimits.at(i).name == name) return static_cast<Limit>(i);
  }
  return std::nullopt;
}

// One step of a route: a limit, or the largest of several.
struct BoundTerm {
  BoundTerm(Limit limit) : limits{limit} {}
  BoundTerm(std::initializer_list<Limit> largest_of) : limits(largest_of) {}
  // By name: "a", or "a|b" for the larger of two.
  BoundTerm(const char* names) {
    const std::string_view text = names;
    const std::size_t bar = text.find('|');
    for (const std::string_view name : {text.substr(0, bar), text.substr(bar + 1)}) {
      const std::optional<Limit> limit = limit_named(name);
      if (!limit)
        throw std::out_of_range("a strategy names the unknown limit " + std::string(name));
      limits.push_back(*limit);
    }
  }

  std::vector<Limit> limits;
};

}  // namespace glclbench
