// Renders a scene's frames into textures, on the GPU.
#pragma once

#include <array>

#include "bench/measuring/scene/scene.hpp"
#include "gpu/texture.hpp"
#include "strategies/support/shaders.hpp"

namespace glclbench {

class Renderer {
 public:
  Renderer(const Scene& scene, const Surface& surface, Shaders& shaders);

  // Issues the commands; it does not wait for them.
  void render(const Variation& variation, const Texture& texture) const;

 private:
  void draw(const Variation& variation, const Texture& texture) const;
  void clear(const Variation& variation) const;

  const Scene& scene_;
  bool draws_;
  GLuint program_;
  std::array<GlObject, 2> images_;
  GlObject vertices_ = empty_vertex_array();
};

}  // namespace glclbench
