#include "platform/system.hpp"

namespace glclbench {

const System& this_system() {
  static constexpr const char* kInstallDriver =
      "install or update the GPU's driver from its maker's site; it includes OpenCL";
  static constexpr System kWindows{
      .shell = Shell::kWindows,
      .window_gl = "WGL",
      .reaches_each_gpu = false,
      // Under WDDM, NVML lists every program that has a window among the compute processes.
      .tells_gpu_compute = false,
      .remedies = {
          .no_gl = "install the GPU's driver from its maker's site, since the one from Windows "
                   "Update may lack OpenGL. Run it at the machine's own desktop: Remote Desktop, "
                   "SSH and services may not reach the GPU",
          .software_gl = "install the GPU's driver from its maker's site, and remove any "
                         "opengl32.dll that lies beside glclbench.exe",
          .no_cl = kInstallDriver,
          .no_cl_loader = kInstallDriver,
          .no_cl_setup = "there is no OpenCL.dll, which comes with the GPU's driver; without it "
                         "only gl-compute runs",
          .nvidia_cl = "install NVIDIA's driver again, as a clean installation",
          .amd_cl = "install AMD's Adrenalin or PRO driver again",
          .intel_cl = "install Intel's graphics driver again",
          .other_cl = "install the GPU's driver from its maker's site",
          .no_vulkan = "vulkan-1.dll comes with the GPU's driver"}};
  return kWindows;
}

}  // namespace glclbench
