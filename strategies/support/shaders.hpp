// GL programs, put together from the files in kernels/ and built once each.
#pragma once

#include <chrono>
#include <initializer_list>
#include <map>
#include <string>

#include "gpu/devices.hpp"
#include "gpu/gl_objects.hpp"
#include "gpu/surface.hpp"
#include "strategies/support/defines.hpp"

namespace glclbench {

// At most `most` groups that cover the items, all in the same number of rounds.
std::size_t even_groups(std::size_t items, std::size_t group, std::size_t most);

class Shaders {
 public:
  explicit Shaders(GlDevice device) : device_(std::move(device)) {}

  [[nodiscard]] const GlDevice& device() const { return device_; }

  // `source` has no #version line. With a vertex shader, it is a fragment shader.
  GLuint program(const std::string& source, const std::string& vertex = "");

  // What a shader for that surface starts with, and a compute shader of that and the files.
  [[nodiscard]] std::string prelude(const Surface& surface, bool stores_image = false) const;
  GLuint surface_program(const Surface& surface, std::initializer_list<std::string> files) {
    return program(prelude(surface) + joined_kernels(files));
  }

  // A compute shader over runs of pixels, and the groups that suit `items` invocations of it.
  GLuint run_program(const Surface& surface, std::initializer_list<std::string> files,
                     bool stores_image = false) {
    return program(prelude(surface, stores_image) + joined_kernels({"runs.glsl"}) +
                   joined_kernels(files));
  }
  GLuint run_program(const Format& format, std::initializer_list<std::string> files) {
    return run_program(Surface{format}, files);
  }
  [[nodiscard]] GLuint groups(std::size_t items) const;

  // For a shader whose groups are 32 by TILE_ROWS, and whose invocations take four rows each.
  static void dispatch_tiles(Size size);

  [[nodiscard]] std::chrono::steady_clock::duration build_time() const { return build_time_; }
  void forget_programs() { programs_.clear(); }

  static int batch();

 private:
  [[nodiscard]] int group_size() const;

  GlDevice device_;
  int largest_group_ = largest_group();
  std::map<std::string, GlObject> programs_;
  std::chrono::steady_clock::duration build_time_{};
};

}  // namespace glclbench
