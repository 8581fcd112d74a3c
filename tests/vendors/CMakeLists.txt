find_path(DRM_INCLUDE_DIR i915_drm.h PATH_SUFFIXES libdrm DOC "The kernel's GPU interface (libdrm-dev)")
if(NOT DRM_INCLUDE_DIR)
  message(STATUS "No libdrm headers: the stand-in kernel of `scripts/test vendors` is left out")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS kernel/*.cpp)
add_library(glclbench_stand_in_kernel MODULE EXCLUDE_FROM_ALL ${sources})
target_link_libraries(glclbench_stand_in_kernel PRIVATE glclbench_settings ${CMAKE_DL_LIBS})
target_include_directories(glclbench_stand_in_kernel SYSTEM PRIVATE "${DRM_INCLUDE_DIR}")
# Fortified headers define inline versions of the functions that it replaces.
target_compile_options(glclbench_stand_in_kernel PRIVATE -U_FORTIFY_SOURCE)
set_target_properties(glclbench_stand_in_kernel PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
