#include "platform/system.hpp"

namespace glclbench {

const System& this_system() {
  static constexpr System kLinux{
      .shell = Shell::kPosix,
      .window_gl = "GLX",
      .reaches_each_gpu = true,
      .tells_gpu_compute = true,
      .remedies = {
          .no_gl =
              "install the GPU's GL driver, or Mesa's (libegl1, libegl-mesa0 and libgl1-mesa-dri)",
          .software_gl = "install the GPU's GL driver, and in a container pass the GPU in with its "
                         "graphics libraries",
          .no_cl = "install or update the GPU's OpenCL driver (nvidia-opencl-icd, mesa-opencl-icd "
                   "or intel-opencl-icd), or pocl-opencl-icd for the CPU",
          .no_cl_loader = "there is no OpenCL loader, libOpenCL.so.1; install ocl-icd-libopencl1, "
                          "which other distributions call ocl-icd",
          .no_cl_setup =
              "the OpenCL loader has no vendor file, as is common in a container; put a file such "
              "as nvidia.icd, holding libnvidia-opencl.so.1, in its folder OpenCL/vendors",
          .nvidia_cl = "install nvidia-opencl-icd, or in a container add the driver's vendor file",
          .amd_cl = "install rocm-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi, or "
                    "in a container add the driver's vendor file",
          .intel_cl = "install intel-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=iris, or "
                      "in a container add the driver's vendor file",
          .other_cl =
              "install the GPU's OpenCL driver, or in a container add the driver's vendor file",
          .no_vulkan = "install libvulkan1"}};
  return kLinux;
}

}  // namespace glclbench
