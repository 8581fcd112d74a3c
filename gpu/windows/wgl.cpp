#include <windows.h>

#include "gpu/cl_api.hpp"
#include "gpu/gl_context.hpp"

namespace glclbench {

void choose_glfw_platform() {}

std::vector<ContextProperty> window_sharing_properties() {
  return {{CL_GL_CONTEXT_KHR, reinterpret_cast<std::intptr_t>(wglGetCurrentContext()),
           "CL_GL_CONTEXT_KHR, wglGetCurrentContext()"},
          {CL_WGL_HDC_KHR, reinterpret_cast<std::intptr_t>(wglGetCurrentDC()),
           "CL_WGL_HDC_KHR, wglGetCurrentDC()"}};
}

}  // namespace glclbench
