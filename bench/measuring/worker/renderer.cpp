#include "bench/measuring/worker/renderer.hpp"

#include <fmt/format.h>

namespace glclbench {
namespace {

GlObject image_buffer(const Image& image) {
  const std::size_t whole_words = (image.bytes.size() + 3) / 4 * 4;
  require_storage_block(whole_words);
  GlObject buffer = gl_buffer(whole_words, GL_DYNAMIC_STORAGE_BIT);
  glNamedBufferSubData(buffer.id(), 0, image.bytes.size(), image.bytes.data());
  return buffer;
}

}  // namespace

Renderer::Renderer(const Scene& scene, Shaders& shaders)
    : scene_(scene), draws_(gl_format(scene.reference().format).raw == GL_NONE) {
  const std::string common = format_defines(scene.reference().format) +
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
  if (scene_.input()) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, images_[0].id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, images_[1].id());
  }
  if (draws_) {
    glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, texture.id(), 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
    glBindVertexArray(vertices_.id());
    glViewport(0, 0, size.width, size.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, 0, 0);
    return;
  }
  glBindImageTexture(0, texture.raw_view(), 0, GL_FALSE, 0, GL_WRITE_ONLY,
                     gl_format(scene_.reference().format).raw);
  glDispatchCompute((size.width + 31) / 32, (size.height + 31) / 32, 1);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

}  // namespace glclbench
