# The layer reaches OpenCL through the loader's table alone, so it does not link the loader.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(glclbench_test_layer MODULE ${sources})
target_link_libraries(glclbench_test_layer PRIVATE
  glclbench_settings OpenGL::OpenGL OpenGL::GLX OpenGL::EGL)
if(TARGET OpenCL::Headers)
  target_link_libraries(glclbench_test_layer PRIVATE OpenCL::Headers)
else()
  target_include_directories(glclbench_test_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
endif()
target_compile_definitions(glclbench_test_layer PRIVATE
  CL_TARGET_OPENCL_VERSION=300 GL_GLEXT_PROTOTYPES)
set_target_properties(glclbench_test_layer PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
