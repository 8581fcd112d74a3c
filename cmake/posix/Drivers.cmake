# glclbench_drivers: the libraries through which a program reaches GL and OpenCL.
add_library(glclbench_drivers INTERFACE)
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
