# vcpkg's settings for the preset msvc. Everything is linked in but the OpenCL loader, which has to
# be the OpenCL.dll that comes with the GPU's driver.
set(VCPKG_TARGET_ARCHITECTURE x64)
set(VCPKG_CRT_LINKAGE static)
set(VCPKG_LIBRARY_LINKAGE static)
if(PORT STREQUAL "opencl")
  set(VCPKG_LIBRARY_LINKAGE dynamic)
endif()
