#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "gpu/cl_api.hpp"
#include "gpu/gl_context.hpp"

// Declared here because GL/glx.h brings Xlib's macros (Status, None) with it.
extern "C" void* glXGetCurrentContext();
extern "C" void* glXGetCurrentDisplay();

namespace glclbench {

void choose_glfw_platform() {
#ifdef GLFW_PLATFORM_X11
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
}

std::vector<ContextProperty> window_sharing_properties() {
  return {{CL_GL_CONTEXT_KHR, reinterpret_cast<std::intptr_t>(glXGetCurrentContext()),
           "CL_GL_CONTEXT_KHR, glXGetCurrentContext()"},
          {CL_GLX_DISPLAY_KHR, reinterpret_cast<std::intptr_t>(glXGetCurrentDisplay()),
           "CL_GLX_DISPLAY_KHR, glXGetCurrentDisplay()"}};
}

}  // namespace glclbench
