// EGL, and what the files of this folder ask of it.
#pragma once

#include <glad/gl.h>
// glad comes before any other GL header.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string_view>

namespace glclbench {

template <typename Pointer>
Pointer egl_function(const char* name) {
  return reinterpret_cast<Pointer>(eglGetProcAddress(name));
}

// Throws Unsupported, with EGL's error, unless the call worked.
void require_egl(bool worked, const char* call);

// Of the current context; false if that is not EGL's.
bool has_egl_extension(std::string_view name);

}  // namespace glclbench
