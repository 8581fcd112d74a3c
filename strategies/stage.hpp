// The stages among which a frame's time is divided.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace glclbench {

// In the order of a frame, and of kStages.
enum class Stage {
  kGlResolve,
  kGlReadback,
  kGlCopy,
  kAcquire,
  kUpload,
  kCopy,
  kImageToBuffer,
  kBufferToImage,
  kKernel,
  kConvertOutput,
  kCopyBack,
  kDownload,
  kRelease,
  kResultRead,
  kGlUpload,
  kWaiting,
};

struct StageInfo {
  std::string_view name, label, colour;
  bool copies = false;   // a route with this stage is not zero-copy
  bool in_call = false;  // drivers do its work inside the call as often as on the device
};

inline constexpr auto kStages = std::to_array<StageInfo>({
    {"gl_resolve", "GL resolves the samples", "#882255"},
    {"gl_readback", "GL readback", "#E69F00", true},
    {"gl_copy", "GL copy", "#F0E442", true},
    {"acquire", "acquire", "#0072B2", false, true},
    {"upload", "upload", "#D55E00"},
    {"copy", "CL copy", "#CC79A7", true},
    {"image_to_buffer", "converting the frame to a buffer", "#8C510A", true},
    {"buffer_to_image", "converting the frame to an image", "#BF812D", true},
    {"kernel", "kernel", "#009E73"},
    {"convert_output", "converting the output", "#44AA99", true},
    {"copy_back", "CL copy back", "#AA4499", true},
    {"download", "download", "#999933", true},
    {"release", "release", "#56B4E9", false, true},
    {"result_read", "reading the answer", "#785EF0"},
    {"gl_upload", "GL upload", "#DDCC77", true},
    {"waiting", "waiting", "#999999"},
});

constexpr const StageInfo& info_of(Stage stage) {
  return kStages.at(static_cast<std::size_t>(stage));
}

constexpr std::optional<Stage> stage_named(std::string_view name) {
  for (std::size_t i = 0; i < kStages.size(); ++i) {
    if (kStages.at(i).name == name) return static_cast<Stage>(i);
  }
  return std::nullopt;
}

}  // namespace glclbench
