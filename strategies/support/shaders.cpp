#include "strategies/support/shaders.hpp"

#include <algorithm>

#include "gpu/texture.hpp"

namespace glclbench {
namespace {

// ES promises only 128 invocations in a group.
int tile_rows() { return is_gles() ? 4 : 8; }

}  // namespace

std::size_t even_groups(std::size_t items, std::size_t group, std::size_t most) {
  const std::size_t wanted = (items + group - 1) / group;
  const std::size_t rounds = (wanted + most - 1) / most;
  return (wanted + rounds - 1) / rounds;
}

GLuint Shaders::program(const std::string& source, const std::string& vertex) {
  if (const auto found = programs_.find(source); found != programs_.end())
    return found->second.id();
  const auto start = std::chrono::steady_clock::now();
  GlObject built = vertex.empty()
                       ? gl_program({{GL_COMPUTE_SHADER, source}})
                       : gl_program({{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, source}});
  build_time_ += std::chrono::steady_clock::now() - start;
  return programs_.emplace(source, std::move(built)).first->second.id();
}

int Shaders::batch() { return 4; }

// A CPU runs a group on one core and pays dearly for each barrier, so its groups are small.
int Shaders::group_size() const { return device_.software ? 32 : std::min(256, largest_group_); }

std::string Shaders::prelude(const Surface& surface, bool stores_image) const {
  // The other kinds are sampled through a 2D view, so they need no shaders of their own.
  const bool volume = surface.kind == TextureKind::k3d;
  Defines defines(surface.format);
  defines.set("VOLUME", volume).set("LAYER", volume ? surface.info().layer : 0);
  defines.set("RECTANGLE", surface.kind == TextureKind::kRectangle).set("OUT_IMAGE", stores_image);
  defines.set("GROUP", group_size()).set("BATCH", fmt::format("{}u", batch()));
  defines.set("SOFTWARE", device_.software).set("TILE_ROWS", tile_rows());
  defines.set("VIEWED", gl_format(surface.format).raw != GL_NONE);
  return defines.text() + joined_kernels({"common.glsl"});
}

void Shaders::dispatch_tiles(Size size) {
  const int rows = 4 * tile_rows();
  glDispatchCompute((size.width + 31) / 32, (size.height + rows - 1) / rows, 1);
}

GLuint Shaders::groups(std::size_t items) const {
  // Enough to fill the largest GPUs; GL does not tell how many units a device has.
  return even_groups(items, group_size(), 2048);
}

}  // namespace glclbench
