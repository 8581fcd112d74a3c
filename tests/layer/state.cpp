#include "tests/layer/state.hpp"

#include <fstream>

#include "tests/layer/messages.hpp"

namespace glclbench::layer {

std::string Shared::describe() const {
  if (!format) return "buffer " + std::to_string(bytes);
  return std::string(format->name) + " " + std::to_string(width) + "x" + std::to_string(height);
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
