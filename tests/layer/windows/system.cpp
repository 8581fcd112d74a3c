// What the layer does in Windows's own way. It has no pretend GPUs here, so it imports nothing.
#include "gl_api.hpp"
// After glad.
#include <windows.h>

#include <csignal>
#include <cstdlib>

#include "tests/layer/boards.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

GLADapiproc gl_function(const char* name) {
  const PROC newer = wglGetProcAddress(name);
  return reinterpret_cast<GLADapiproc>(
      newer != nullptr ? newer : GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name));
}

}  // namespace

GlContext current_gl_context() {
  if (wglGetCurrentContext() == nullptr) return {};
  [[maybe_unused]] static const int version = gladLoadGL(gl_function);
  return {.handle = reinterpret_cast<cl_context_properties>(wglGetCurrentContext()),
          .wgl_dc = reinterpret_cast<cl_context_properties>(wglGetCurrentDC())};
}

std::string gl_renderer() {
  return current_gl_context().handle == 0 ? ""
                                          : reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void crash(int signal) {
  if (signal == SIGSEGV)
    RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, nullptr);
  std::abort();
}

void fork_helper() {
  if (state().options.helper_seconds != 0) die("Windows cannot fork a helper");
}

void* import_function(const Maker& /*maker*/, std::string_view /*name*/) { return nullptr; }
void* board_function(std::string_view /*name*/) { return nullptr; }
void hook_imports(cl_icd_dispatch& /*table*/) {}

}  // namespace glclbench::layer
