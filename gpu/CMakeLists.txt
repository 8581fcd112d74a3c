set(glad_dir "${CMAKE_CURRENT_BINARY_DIR}/glad")
find_program(GLAD_PROGRAM glad REQUIRED DOC "The glad 2 generator (python3-glad)")
add_custom_command(OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
  COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.5 --out-path "${glad_dir}"
          --extensions GL_AMD_pinned_memory,GL_EXT_memory_object,GL_EXT_memory_object_fd,GL_EXT_semaphore,GL_EXT_semaphore_fd c
  VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")

if(OpenCLICDLoader_FOUND)
  set(opencl OpenCL::Headers OpenCL::OpenCL)
else()
  set(opencl OpenCL::OpenCL)
endif()

# OpenCL drivers look for the functions of these three libraries among the global symbols, and
# Intel's calls what it finds unchecked. Nothing here calls libOpenGL, so the linker would drop it.
set(opengl "-Wl,--push-state,--no-as-needed,${OPENGL_opengl_LIBRARY},--pop-state")
glclbench_library(gpu glad glfw OpenGL::GLX OpenGL::EGL ${opengl} ${opencl} glclbench_platform)
target_include_directories(glclbench_gpu SYSTEM PUBLIC "${CLHPP_INCLUDE_DIR}" "${VULKAN_INCLUDE_DIR}")
