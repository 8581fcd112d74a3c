# The layer reaches OpenCL through the loader's table alone, so it does not link the loader.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${GLCLBENCH_SYSTEM}/*.cpp)
test_module(glclbench_test_layer ${sources})
target_include_directories(glclbench_test_layer PRIVATE ${GLCLBENCH_SYSTEM})
target_compile_definitions(glclbench_test_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
set_target_properties(glclbench_test_layer PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_precompile_headers(glclbench_test_layer PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled/standard.hpp")

if(WIN32)
  # In a folder of its own, or the unit tests would load it.
  set_target_properties(glclbench_test_layer PROPERTIES PREFIX "" OUTPUT_NAME OpenCL
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/layer")
  target_link_libraries(glclbench_test_layer PRIVATE glad opengl32)
  get_filename_component(folder "${OpenCL_LIBRARY}" DIRECTORY)
  file(STRINGS "${folder}/OpenCL.def" functions REGEX "^cl")
  list(TRANSFORM functions REPLACE ".+" " X(\\0)")
  string(JOIN "" functions ${functions})
  file(CONFIGURE OUTPUT cl_functions.hpp CONTENT "#define CL_FUNCTIONS(X)${functions}\n")
  target_include_directories(glclbench_test_layer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  # These say how a library's header is to declare its functions.
  set_source_files_properties(windows/loader.cpp windows/system.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  add_custom_target(glclbench_beside_layer ALL
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:glclbench>" "${PROJECT_BINARY_DIR}/tests/layer"
    DEPENDS glclbench VERBATIM)
else()
  target_link_libraries(glclbench_test_layer PRIVATE OpenGL::OpenGL OpenGL::GLX OpenGL::EGL)

  glclbench_sources(sources preload)
  test_module(glclbench_test_gpus ${sources})
  target_compile_definitions(glclbench_test_gpus PRIVATE CL_TARGET_OPENCL_VERSION=300 GL_GLEXT_PROTOTYPES)
  target_link_options(glclbench_test_gpus PRIVATE LINKER:-soname,libvulkan.so.1)
  add_dependencies(glclbench_test_layer glclbench_test_gpus)
endif()
