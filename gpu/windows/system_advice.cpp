#include "gpu/system_advice.hpp"

#include <array>

namespace glclbench {

AdviceRows system_advice() {
  static constexpr auto kRows = std::to_array<std::pair<int, Advice>>({
      {-34,
       {"The CL context was made without the GL context's properties, so it cannot see GL objects.",
        "Make the GL context current, then create the CL context with CL_GL_CONTEXT_KHR, "
        "wglGetCurrentContext() and CL_WGL_HDC_KHR, wglGetCurrentDC().",
        "shared-image"}},
      {-59,
       {"The driver has no GL sharing at all, or none with this GL: Microsoft's OpenCLOn12 shares "
        "only with Mesa's. Or the properties name another window system than WGL, or the shared "
        "object is in the wrong state, such as not acquired.",
        "Run `glclbench doctor` to see what shares here, and take the GPU maker's own OpenCL "
        "platform. Pass CL_WGL_HDC_KHR and no display of GLX or EGL. Acquire the object before "
        "each use, and release it afterwards.",
        "shared-image"}},
      {-64,
       {"The driver does not know one of the properties. In clCreateContext that is "
        "CL_GL_CONTEXT_KHR: it has no GL sharing. In an import it is the handle type.",
        "For sharing, update the driver, or go through host memory. For an import, ask "
        "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, and export the type that it names.",
        "external-buffer"}},
      {-1000,
       {"GL and CL are on different GPUs or drivers, or the GL context or its device context is "
        "not valid. On a laptop with two GPUs, GL runs on the integrated one unless the program "
        "asks for the other.",
        "Pick the CL device that `glclbench devices` shows as the same hardware as GL's. To get "
        "the discrete GPU, export NvOptimusEnablement and AmdPowerXpressRequestHighPerformance "
        "from your .exe, or choose it under Settings, System, Display, Graphics.",
        "shared-image"}},
      {-1001,
       {"OpenCL.dll found no driver: no display driver has registered one, or its DLL is missing.",
        "Install the GPU's driver from its maker's site; it includes OpenCL. Remove any OpenCL.dll "
        "that lies beside your program."}},
  });
  return kRows;
}

RefusalRows system_refusals() {
  static constexpr auto kRows = std::to_array<Refusal>({
      {"clCreateContext", -1000,
       "The driver does not take this GL context for one on its GPU. Pick the CL device that "
       "`glclbench devices` shows as the same hardware."},
  });
  return kRows;
}

}  // namespace glclbench
