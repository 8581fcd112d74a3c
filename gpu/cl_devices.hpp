// Finding OpenCL devices, in a process that may load drivers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/cl_api.hpp"
#include "gpu/devices.hpp"

namespace glclbench {

// Has the loader open these vendors' drivers and no others, so that one vendor's crash cannot take
// another down. Must come before any OpenCL call. An empty name leaves the choice to the loader.
void load_cl_drivers(std::span<const std::string> libraries);

struct ClListing {
  std::vector<ClDevice> devices;
  std::vector<std::string> empty_platforms;
  std::string loader;
};
ClListing list_cl_devices();

cl::Device find_cl_device(const ClDevice& wanted);
bool has_extension(const cl::Device& device, std::string_view name);

// For the calls of extensions, which opencl.hpp does not wrap.
inline void check_cl(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw cl::Error(code, call);
}

// Null if the device's platform does not have it.
template <typename Function>
Function cl_extension_function(const cl::Device& device, const char* name) {
  return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(
      cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())(), name));
}

}  // namespace glclbench
