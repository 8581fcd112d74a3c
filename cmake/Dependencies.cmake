find_package(Threads REQUIRED)
find_package(benchmark 1.7 REQUIRED)
find_package(Boost 1.70 CONFIG REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# Debian's Imath complains at length of Python bindings that are not installed, and not needed.
set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
find_package(OpenEXR 3.1 CONFIG REQUIRED)
unset(CMAKE_MESSAGE_LOG_LEVEL)
find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PNG REQUIRED)
find_package(RapidJSON REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED DOC "stb_image (libstb-dev)")

# Khronos's loader where it is installed, else whichever libOpenCL the system has.
find_package(OpenCLHeaders CONFIG QUIET)
find_package(OpenCLICDLoader CONFIG QUIET)
if(NOT OpenCLICDLoader_FOUND)
  find_package(OpenCL REQUIRED)
endif()
find_path(CLHPP_INCLUDE_DIR CL/opencl.hpp REQUIRED DOC "OpenCL-CLHPP (opencl-clhpp-headers)")

# Only the headers: the Vulkan loader is opened at run time, and may be absent.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED DOC "Vulkan headers (libvulkan-dev)")
