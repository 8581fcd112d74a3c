# Every library and program that the build needs. docs/installing.md lists them too.
if(GLCLBENCH_PORTABLE)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

find_package(Threads REQUIRED)
find_package(benchmark 1.7 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
# GLFW 3.3 does not load without X's libraries. On Windows it lists joysticks at each start, which can
# take seconds, and a crash leaves a setting of the system changed.
if(WIN32 OR GLCLBENCH_PORTABLE)
  find_package(glfw3 3.4 REQUIRED)
else()
  find_package(glfw3 3.3 REQUIRED)
endif()
find_package(nlohmann_json 3.11 REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED DOC "Boost.Math (libboost-dev)")
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED DOC "RapidJSON (rapidjson-dev)")
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED DOC "xxHash (libxxhash-dev)")
find_path(CLHPP_INCLUDE_DIR CL/opencl.hpp REQUIRED DOC "OpenCL-CLHPP (opencl-clhpp-headers)")
# Only the headers: the Vulkan loader is opened at run time, and may be absent.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED DOC "Vulkan headers (libvulkan-dev)")
find_program(GLAD_PROGRAM glad DOC "The glad 2 generator (python3-glad)")
if(NOT GLAD_PROGRAM)
  message(FATAL_ERROR "The program glad is not on PATH. Install python3-glad, or run: pip install glad2")
endif()

# Each of these serves one feature, which a build may lack.
find_package(JPEG)
find_package(PNG)
# Debian's Imath complains at length of Python bindings that are not installed, and not needed.
set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
find_package(OpenEXR 3.1 CONFIG QUIET)
unset(CMAKE_MESSAGE_LOG_LEVEL)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "stb_image (libstb-dev)")
find_path(TRE_INCLUDE_DIR tre/tre.h DOC "TRE's headers (libtre-dev)")
find_library(TRE_LIBRARY tre DOC "TRE (libtre-dev)")
if(TRE_INCLUDE_DIR AND TRE_LIBRARY)
  set(TRE_FOUND ON)
  add_library(tre INTERFACE IMPORTED)
  target_link_libraries(tre INTERFACE "${TRE_LIBRARY}")
endif()
find_file(CHARTJS_FILE NAMES chart.min.js NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share /usr/local/share ${CMAKE_PREFIX_PATH} "${PROJECT_SOURCE_DIR}/node_modules"
  PATH_SUFFIXES javascript/chart.js share/javascript/chart.js chart.js/dist
  DOC "Chart.js 3.9, minified, for the report page (libjs-chart.js)")

# optional(FOUND LIBRARY FEATURE SOURCE): unless the variable FOUND is true, the file of the same name
# in bench/without/ takes the place of SOURCE, and tells a user why the feature is missing.
function(optional found library feature source)
  if(${found})
    return()
  elseif(GLCLBENCH_PORTABLE OR GLCLBENCH_TESTS)
    message(FATAL_ERROR "${library} was not found. The tests and the portable tarball need it for ${feature}.")
  endif()
  message(NOTICE "${library} was not found, so this build goes without ${feature}.")
  set(GLCLBENCH_LEFT_OUT ${GLCLBENCH_LEFT_OUT} "${source}" PARENT_SCOPE)
endfunction()
optional(PNG_FOUND libpng "PNG files" bench/measuring/images/png.cpp)
optional(JPEG_FOUND libjpeg-turbo "JPEG files" bench/measuring/images/jpeg.cpp)
optional(OpenEXR_FOUND "OpenEXR 3.1" "EXR files" bench/measuring/images/exr.cpp)
optional(STB_INCLUDE_DIR stb_image "TGA and Radiance HDR files" bench/measuring/images/stb.cpp)
optional(TRE_FOUND TRE --filter bench/results/records/filter.cpp)
optional(CHARTJS_FILE Chart.js "`glclbench report`" bench/presenting/report/report.cpp)

# The libraries through which a program reaches GL and OpenCL.
add_library(glclbench_drivers INTERFACE)
if(WIN32)
  set(SYSTEM_LIBRARIES bcrypt)
  find_package(OpenCL REQUIRED)
  target_link_libraries(glclbench_drivers INTERFACE opengl32 OpenCL::OpenCL delayimp)
  # OpenCL.dll comes with a GPU's driver. It is loaded at the first call, so a program starts without it.
  target_link_options(glclbench_drivers INTERFACE
    "$<IF:$<BOOL:${MSVC}>,/DELAYLOAD:OpenCL.dll,LINKER:--delayload=OpenCL.dll>")
else()
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  set(SYSTEM_LIBRARIES OpenSSL::Crypto ${CMAKE_DL_LIBS})
endif()
# The portable program opens them at run time: see posix/Portable.cmake.
if(NOT WIN32 AND NOT GLCLBENCH_PORTABLE)
  find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
  # Khronos's loader where it is installed, else whichever libOpenCL the system has.
  find_package(OpenCLHeaders CONFIG QUIET)
  find_package(OpenCLICDLoader CONFIG QUIET)
  if(NOT OpenCLICDLoader_FOUND)
    find_package(OpenCL REQUIRED)
  endif()
  # OpenCL drivers look for the functions of these three libraries among the global symbols, and
  # Intel's calls what it finds unchecked. Nothing here calls libOpenGL, so the linker would drop it.
  target_link_libraries(glclbench_drivers INTERFACE OpenGL::GLX OpenGL::EGL
    "-Wl,--push-state,--no-as-needed,${OPENGL_opengl_LIBRARY},--pop-state"
    $<TARGET_NAME_IF_EXISTS:OpenCL::Headers> OpenCL::OpenCL)
endif()

# The headers that have no target of their own.
add_library(glclbench_headers INTERFACE)
foreach(library BOOST CLHPP STB TRE RAPIDJSON VULKAN XXHASH OpenCL)
  if(${library}_INCLUDE_DIR)
    target_include_directories(glclbench_headers SYSTEM INTERFACE "${${library}_INCLUDE_DIR}")
  endif()
endforeach()
target_link_libraries(glclbench_headers INTERFACE $<TARGET_NAME_IF_EXISTS:OpenCL::Headers>)

if(GLCLBENCH_TESTS)
  find_package(GTest REQUIRED)
  find_program(XVFB_RUN xvfb-run)
  find_path(DRM_INCLUDE_DIR i915_drm.h PATH_SUFFIXES libdrm DOC "The kernel's GPU interface (libdrm-dev)")
endif()
