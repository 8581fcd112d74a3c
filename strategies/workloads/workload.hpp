// What every strategy computes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/surface.hpp"
#include "strategies/programs/program.hpp"

namespace glclbench {

inline constexpr int kTile = 16;

// Integer sums stay under 2^53, so a double holds them exactly.
struct Answer {
  double sum = 0, max = 0;
  std::uint64_t changed = 0;
  int left = 0xffff, top = 0xffff, right = 0, bottom = 0;  // inclusive; only if `changed`

  // Adds the answer for another part of the frame, whose rows are counted from `first_row`.
  void merge(const Answer& part, int first_row = 0) {
    sum += part.sum;
    max = std::max(max, part.max);
    changed += part.changed;
    if (part.left > part.right) return;
    left = std::min(left, part.left);
    top = std::min(top, part.top + first_row);
    right = std::max(right, part.right);
    bottom = std::max(bottom, part.bottom + first_row);
  }

  bool operator==(const Answer&) const = default;
};

// The differences of at most kTile rows, channel by channel, for a workload's CPU reference.
struct Band {
  Size size;
  int channels = 0;
  float threshold = 0;
  std::span<const float> differences;

  [[nodiscard]] std::span<const float> pixel(int x, int y) const {
    return differences.subspan((static_cast<std::size_t>(y) * size.width + x) * channels, channels);
  }
};

// What a workload leaves on the device.
enum class Output { kNothing, kPixels, kTiles };

struct Workload {
  std::string_view name;
  std::string_view kernel;  // NAME.cl has the function NAME_kernel; NAME.comp is the shader
  Output output = Output::kNothing;
  bool region = false;  // takes a threshold, and answers with a box instead of sum and max
  // Plain code that shares nothing with the kernels. Appends the band's output values.
  Answer (*reference)(const Band& band, std::vector<double>& output) = nullptr;
  // Whether the kernels also know the formats that are not basic, and an image as their output.
  bool any_job = false;
  bool sums_every_byte = false;  // with integer pixels, any wrong byte shows in its answer

  // The user's own kernel, which has no CPU reference.
  [[nodiscard]] constexpr bool from_user() const { return reference == nullptr; }
};

// The built-in ones. workload_named() also knows `user`.
std::span<const Workload> all_workloads();
const Workload& workload_named(std::string_view name);

// A workload on frames of one format and size.
struct Job {
  Workload workload;
  Format format;
  Size size;
  float threshold = 0;
  TextureKind texture = TextureKind::k2d;
  bool round_trip = false;
  std::string kernel_source, kernel_options;  // the user's
  Program program;                            // has no launches if the source defines `process`

  [[nodiscard]] bool runs_program() const {
    return workload.from_user() && !program.launches.empty();
  }
  // The pixels from row to row of an output image. A user's program writes tight rows.
  [[nodiscard]] std::size_t output_pitch() const;

  // What GL renders into, and what a route is given: a multisampled frame is resolved first.
  [[nodiscard]] Surface surface() const { return {format, size, texture}; }
  [[nodiscard]] Surface route_surface() const {
    return {format, size, texture == TextureKind::kMsaa ? TextureKind::k2d : texture};
  }
  // The format of an output image: the frame's stored bits, but float32 for differences of floats.
  [[nodiscard]] Format output_format() const;
  // The texture that it returns to, as wide as its padded rows.
  [[nodiscard]] Surface returned_surface() const;

  [[nodiscard]] std::size_t row_bytes() const { return size.width * format.pixel_bytes(); }
  [[nodiscard]] std::size_t frame_bytes() const { return size.height * row_bytes(); }

  // The least that a kernel must read and write.
  [[nodiscard]] std::size_t kernel_bytes() const;
};

// Integer differences are whole, so their threshold is rounded down.
Job make_job(std::string_view workload, std::string_view format, Size size, double threshold);

// How a job's output lies in device memory. Integer pixels keep their type, float pixels are
// float32; a tile's sum is a uint32, or a double for floats.
struct OutputLayout {
  explicit OutputLayout(const Job& job);

  int rows_per_line = 1;  // rows of pixels to a line of output
  std::size_t values_per_line = 0, line_bytes = 0;
  std::size_t used_bytes = 0;  // of a line; the rest is padding
  Format format;               // of the pixels, or of a tile's sum as a pixel with one channel

  [[nodiscard]] std::size_t bytes(int rows) const {
    return (rows + rows_per_line - 1) / rows_per_line * line_bytes;
  }
};

// The pixels from row to row in the reference and the difference image, which keeps loads aligned.
constexpr std::size_t pitch_of(int width) { return (width + 127) / 128 * 128; }

// Rounded up to whole tiles.
constexpr std::size_t padded_width(int width) { return (width + kTile - 1) / kTile * kTile; }

}  // namespace glclbench
