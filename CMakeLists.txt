cmake_minimum_required(VERSION 3.21)
project(glclbench VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Benchmark of the routes from an OpenGL texture into OpenCL")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Whatever the cache says: two files may have the same private name.
set(CMAKE_UNITY_BUILD OFF)
option(GLCLBENCH_TESTS "Build the tests and the test-only OpenCL layer" OFF)
option(GLCLBENCH_PORTABLE "Link the program for the portable tarball, as scripts/package does" OFF)

# The names of the folders that hold each system's half of platform/, gpu/ and the tests.
if(WIN32)
  set(GLCLBENCH_SYSTEM windows)
  set(GLCLBENCH_OTHER_SYSTEM posix)
else()
  set(GLCLBENCH_SYSTEM posix)
  set(GLCLBENCH_OTHER_SYSTEM windows)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/ExtraStrategies.cmake)

set(glad "${PROJECT_BINARY_DIR}/glad")
string(JOIN "," extensions GL_AMD_pinned_memory
  GL_EXT_memory_object GL_EXT_memory_object_fd GL_EXT_memory_object_win32
  GL_EXT_semaphore GL_EXT_semaphore_fd GL_EXT_semaphore_win32
  GL_EXT_EGL_image_storage GL_OES_EGL_image
  # For OpenGL ES alone.
  GL_EXT_buffer_storage GL_EXT_color_buffer_float GL_EXT_copy_image GL_EXT_disjoint_timer_query
  GL_EXT_gpu_shader5 GL_EXT_read_format_bgra GL_EXT_sRGB_write_control GL_EXT_texture_norm16
  GL_EXT_texture_view GL_NV_image_formats GL_NV_read_depth GL_NV_read_depth_stencil GL_OES_copy_image
  GL_OES_texture_view)
add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.5,gles2=3.1 --merge
          --out-path "${glad}" --extensions ${extensions} c
  VERBATIM)
add_library(glad STATIC "${glad}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad}/include")

# The files that the program holds, and its version.
add_custom_target(glclbench_commit BYPRODUCTS version.cpp
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${PROJECT_BINARY_DIR}/version.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake"
  VERBATIM)
add_library(glclbench_texts STATIC "${PROJECT_BINARY_DIR}/version.cpp")
add_dependencies(glclbench_texts glclbench_commit)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cl kernels/*.comp kernels/*.glsl kernels/*.vert kernels/*.frag)
glclbench_embed(glclbench_texts kernel_text ${kernels})

# Files are embedded under their base names, and the page asks for this one.
if(CHARTJS_FILE)
  configure_file("${CHARTJS_FILE}" chart.min.js COPYONLY)
  file(GLOB page CONFIGURE_DEPENDS bench/presenting/report/page/*)
  glclbench_embed(glclbench_texts page_file ${page} "${PROJECT_BINARY_DIR}/chart.min.js")
endif()

file(GLOB examples CONFIGURE_DEPENDS examples/*.cpp examples/*.cl)
glclbench_embed(glclbench_texts example_text ${examples})
list(TRANSFORM examples REPLACE "^.*/(.*)$" "\"\\1\"")
list(JOIN examples "," examples)
set_source_files_properties(bench/examples/examples.cpp PROPERTIES
  COMPILE_DEFINITIONS "GLCLBENCH_EXAMPLE_FILES=${examples}")

glclbench_library(platform HEADERS standard FOLDERS platform LINK ${SYSTEM_LIBRARIES})
glclbench_library(gpu HEADERS opencl FOLDERS gpu LINK glclbench_platform glclbench_drivers glad glfw)
set_source_files_properties(gpu/vulkan.cpp PROPERTIES COMPILE_DEFINITIONS VK_NO_PROTOTYPES)
glclbench_library(strategies HEADERS opencl FOLDERS strategies LINK glclbench_gpu glclbench_texts)
glclbench_extra_strategies(glclbench_strategies ${GLCLBENCH_EXTRA_STRATEGIES})
glclbench_library(results HEADERS standard FOLDERS bench/base bench/examples bench/results
  LINK glclbench_strategies nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:tre>)
glclbench_library(presenting HEADERS standard FOLDERS bench/presenting LINK glclbench_results)
# bench/measuring is two libraries: what a worker process runs, and the rest.
glclbench_library(worker HEADERS opencl
  FOLDERS bench/measuring/images bench/measuring/protocol bench/measuring/scene bench/measuring/worker
  LINK glclbench_results benchmark::benchmark $<TARGET_NAME_IF_EXISTS:PNG::PNG>
       $<TARGET_NAME_IF_EXISTS:JPEG::JPEG> $<TARGET_NAME_IF_EXISTS:OpenEXR::OpenEXR>)
glclbench_library(measuring HEADERS standard FOLDERS bench/measuring
  LINK glclbench_worker glclbench_presenting CLI11::CLI11)

# An object of its own, because the tests link it into variants of the program.
add_library(glclbench_main OBJECT bench/main.cpp)
target_link_libraries(glclbench_main PUBLIC glclbench_measuring)
glclbench_precompiled(glclbench_main standard)
add_executable(glclbench)
target_link_libraries(glclbench PRIVATE glclbench_main glclbench_program)

if(GLCLBENCH_PORTABLE OR (GLCLBENCH_TESTS AND NOT WIN32))
  include(cmake/posix/Portable.cmake)
endif()
if(GLCLBENCH_PORTABLE)
  target_link_libraries(glclbench PRIVATE glclbench_portable -static-libstdc++)
endif()

# Code that runs neither near a clock nor over pixels is optimised less, for a shorter build.
get_property(untimed GLOBAL PROPERTY GLCLBENCH_SOURCES)
list(FILTER untimed INCLUDE REGEX "^bench/")
list(FILTER untimed EXCLUDE REGEX "^bench/measuring/(images|scene|worker)/|/statistics\\.cpp$")
if(NOT MSVC)
  set(less -O1)
  # On x86-64, GCC 13 and later refuse a precompiled header unless these stay as -O3 sets them.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-munroll-only-small-loops HAS_SMALL_LOOPS_FLAG)
  if(HAS_SMALL_LOOPS_FLAG)
    list(APPEND less -munroll-only-small-loops -mvzeroupper)
  endif()
  set_source_files_properties(${untimed} bench/main.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${less}>")
endif()

include(cmake/Packaging.cmake)

if(GLCLBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
