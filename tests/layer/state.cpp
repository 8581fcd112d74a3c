#include "tests/layer/state.hpp"

#include <fmt/format.h>

#include <fstream>

#include "gl_api.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {

bool Shared::is_layered() const {
  return target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_3D ||
         (imported && target == GL_TEXTURE_CUBE_MAP);
}

bool Shared::is_face() const {
  return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

int Shared::face() const { return is_face() ? target - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0; }

std::string Shared::describe() const {
  const char* origin = imported ? "imported " : "";
  if (!format) return fmt::format("{}buffer {}", origin, bytes);
  std::string text = fmt::format("{}{} {}x{}", origin, format->name, width, height);
  if (is_layered()) text += fmt::format("x{} {}", layers, target == GL_TEXTURE_3D ? "3d" : "array");
  if (is_face()) text += fmt::format(" face {}", face());
  if (target == GL_TEXTURE_RECTANGLE) text += " rectangle";
  if (target == GL_RENDERBUFFER) text += " renderbuffer";
  if (level > 0) text += fmt::format(" level {}", level);
  return text;
}

State& state() {
  // Never destroyed: an application may call OpenCL from its own exit handlers.
  static State& instance = *new State;
  return instance;
}

std::shared_ptr<Shared> find_shared(cl_mem memory) {
  const std::lock_guard lock(state().mutex);
  const auto found = state().shared.find(memory);
  return found == state().shared.end() ? nullptr : found->second;
}

std::optional<GlContext> gl_context_of(cl_context context) {
  const std::lock_guard lock(state().mutex);
  const auto found = state().contexts.find(context);
  if (found == state().contexts.end() || found->second.gl.handle == 0) return std::nullopt;
  return found->second.gl;
}

void log_line(const std::string& line) {
  const std::string& path = state().options.log;
  if (path.empty()) return;
  // One appending write per line keeps the lines of several processes whole.
  std::ofstream file(path, std::ios::app);
  if (!(file << line + '\n' << std::flush)) die("can't write the log " + path);
}

}  // namespace glclbench::layer
