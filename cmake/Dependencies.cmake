find_package(Threads REQUIRED)
find_package(benchmark 1.7 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# Debian's Imath complains at length of Python bindings that are not installed, and not needed.
set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
find_package(OpenEXR 3.1 CONFIG REQUIRED)
unset(CMAKE_MESSAGE_LOG_LEVEL)
find_package(PNG REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED DOC "Boost.Math (libboost-dev)")
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED DOC "RapidJSON (rapidjson-dev)")
find_path(TRE_INCLUDE_DIR tre/tre.h REQUIRED DOC "TRE's headers (libtre-dev)")
find_library(TRE_LIBRARY tre REQUIRED DOC "TRE (libtre-dev)")
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED DOC "stb_image (libstb-dev)")

include(cmake/${GLCLBENCH_SYSTEM}/Drivers.cmake)
find_path(CLHPP_INCLUDE_DIR CL/opencl.hpp REQUIRED DOC "OpenCL-CLHPP (opencl-clhpp-headers)")

# Only the headers: the Vulkan loader is opened at run time, and may be absent.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED DOC "Vulkan headers (libvulkan-dev)")
