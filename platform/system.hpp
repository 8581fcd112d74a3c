// What the program has to know of its operating system, as values.
#pragma once

namespace glclbench {

enum class Shell { kPosix, kWindows };  // the second is both cmd.exe and PowerShell

// What to do about a missing driver, each as the end of a sentence.
struct DriverRemedies {
  const char* no_gl;
  const char* software_gl;
  const char* no_cl;
  const char* no_cl_loader;
  const char* no_cl_setup;  // a whole sentence, for where has_cl_setup() is false
  const char* nvidia_cl;
  const char* amd_cl;
  const char* intel_cl;
  const char* other_cl;
  const char* no_vulkan;
};

struct System {
  Shell shell;
  const char* window_gl;  // what gives GLFW's windows their contexts: "GLX" or "WGL"
  // Whether EGL and an X server's variables reach each GPU. Else the system chooses one for GL.
  bool reaches_each_gpu;
  // Whether a GPU's compute processes can be told from those that only draw.
  bool tells_gpu_compute;
  DriverRemedies remedies;
};

const System& this_system();

}  // namespace glclbench
