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
option(GLCLBENCH_TESTS "Build the tests and the test-only OpenCL layer" OFF)

# The name of the folders that hold this system's half of platform/, gpu/ and the tests.
if(WIN32)
  set(GLCLBENCH_SYSTEM windows)
else()
  set(GLCLBENCH_SYSTEM posix)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/ExtraStrategies.cmake)

add_subdirectory(platform)
add_subdirectory(gpu)
add_subdirectory(kernels)
add_subdirectory(strategies)
add_subdirectory(bench)
include(cmake/Packaging.cmake)

if(GLCLBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
