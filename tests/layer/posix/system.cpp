// What the layer does in Linux's own way.
#include <EGL/egl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "gl_api.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"

// Declared here because GL/glx.h brings Xlib's macros with it.
extern "C" void* glXGetCurrentContext();
extern "C" void* glXGetCurrentDisplay();

namespace glclbench::layer {
namespace {

cl_context_properties property(const void* handle) {
  return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace

GlContext current_gl_context() {
  if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
    return {property(eglGetCurrentContext()), 0, property(eglGetCurrentDisplay())};
  }
  return {property(glXGetCurrentContext()), property(glXGetCurrentDisplay()), 0};
}

// Through EGL's own lookup, where the preloaded library gives its GPUs' names.
std::string gl_renderer() {
  const auto get = reinterpret_cast<decltype(&glGetString)>(eglGetProcAddress("glGetString"));
  const auto* name = reinterpret_cast<const char*>(get(GL_RENDERER));
  return name == nullptr ? "" : name;
}

void crash(int signal) {
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::raise(signal);
  // LLVM's handler returns, counting on the faulting instruction to fault again.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::abort();
}

void fork_helper() {
  const std::uint64_t seconds = state().options.helper_seconds;
  if (seconds == 0) return;
  const pid_t helper = fork();
  if (helper != 0) return log_line("helper " + std::to_string(helper));
  sleep(seconds);
  _exit(0);
}

}  // namespace glclbench::layer
