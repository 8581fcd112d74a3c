set(glad_dir "${CMAKE_CURRENT_BINARY_DIR}/glad")
find_program(GLAD_PROGRAM glad REQUIRED DOC "The glad 2 generator (python3-glad)")
string(JOIN "," extensions GL_AMD_pinned_memory
  GL_EXT_memory_object GL_EXT_memory_object_fd GL_EXT_memory_object_win32
  GL_EXT_semaphore GL_EXT_semaphore_fd GL_EXT_semaphore_win32)
add_custom_command(OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.5 --out-path "${glad_dir}"
          --extensions ${extensions} c
  VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")

glclbench_library(gpu glad glfw glclbench_drivers glclbench_platform)
file(GLOB half CONFIGURE_DEPENDS ${GLCLBENCH_SYSTEM}/*.cpp)
target_sources(glclbench_gpu PRIVATE ${half})
target_compile_definitions(glclbench_gpu PRIVATE VK_NO_PROTOTYPES)
target_include_directories(glclbench_gpu SYSTEM PUBLIC "${CLHPP_INCLUDE_DIR}" "${VULKAN_INCLUDE_DIR}")
