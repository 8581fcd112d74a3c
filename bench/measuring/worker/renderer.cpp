#include "bench/measuring/worker/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gpu/errors.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

GlObject image_buffer(const Image& image) {
  const std::size_t whole_words = (image.bytes.size() + 3) / 4 * 4;
  require_storage_block(whole_words);
  GlObject buffer = gl_buffer(whole_words, GL_DYNAMIC_STORAGE_BIT);
  write_buffer(buffer, image.bytes);
  return buffer;
}

}  // namespace

// No compute shader can write a renderbuffer, samples, or a format without an integer view.
Renderer::Renderer(const Scene& scene, const Surface& surface, Shaders& shaders)
    : scene_(scene),
      draws_(scene.drawn() || gl_format(surface.format).raw == GL_NONE ||
             surface.kind == TextureKind::kRenderbuffer || surface.kind == TextureKind::kMsaa) {
  const std::string common = shaders.prelude(draws_ ? Surface{surface.format} : surface) +
                             fmt::format("#define IMAGES {:d}\n", scene.input().has_value()) +
                             joined_kernels({"frame.glsl"});
  program_ = draws_ ? shaders.program(common + joined_kernels({"frame.frag"}),
                                      joined_kernels({"frame.vert"}))
                    : shaders.program(common + joined_kernels({"frame.comp"}));
  if (scene.input()) images_ = {image_buffer(*scene.input()), image_buffer(scene.reference())};
}

void Renderer::render(const Variation& variation, const Texture& texture) const {
  const Size size = scene_.reference().size;
  glUseProgram(program_);
  glUniform2ui(0, size.width, size.height);
  glUniform4ui(1, variation.left, variation.top, variation.right, variation.bottom);
  glUniform1ui(2, scene_.key());
  glUniform1ui(3, variation.salt);
  glUniform3ui(4, variation.lots, variation.half, variation.flips);
  if (scene_.input()) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, images_[0].id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, images_[1].id());
  }
  if (draws_) return draw(variation, texture);
  texture.bind_image(0);
  Shaders::dispatch_tiles(size);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void Renderer::draw(const Variation& variation, const Texture& texture) const {
  if (texture.framebuffer() == 0)
    throw Unsupported("GL cannot draw into this format on this device");
  const Size size = scene_.reference().size;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, texture.framebuffer());
  glBindVertexArray(vertices_.id());
  glViewport(0, 0, size.width, size.height);
  if (scene_.reference().format.depth) {
    // Depth is written only while the test is on. Each frame has another stencil, to be ignored.
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    const auto stencil = static_cast<GLint>(~variation.salt >> 24);
    glClearBufferiv(GL_STENCIL, 0, &stencil);
  }
  if (variation.square != 0) clear(variation);
  const int side = variation.square != 0 ? variation.square : std::max(size.width, size.height);
  const int in_row = (size.width + 2 * side - 1) / (2 * side);
  glUniform3ui(5, side, in_row, variation.colour);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, in_row * ((size.height + side - 1) / side));
}

void Renderer::clear(const Variation& variation) const {
  const Format& format = scene_.reference().format;
  std::array<float, 4> flat{};
  decode_pixels(format, scene_.flat_pixel(variation).data(),
                std::span<float>(flat.data(), format.channels));
  for (int channel = 0; channel < format.channels; ++channel)
    flat.at(channel) /= format.one(channel);
  if (format.bgra) std::swap(flat[0], flat[2]);
  glClearBufferfv(format.depth ? GL_DEPTH : GL_COLOR, 0, flat.data());
}

}  // namespace glclbench
