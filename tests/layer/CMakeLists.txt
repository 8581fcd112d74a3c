# The layer reaches OpenCL through the loader's table alone, so it does not link the loader.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${GLCLBENCH_SYSTEM}/*.cpp)
add_library(glclbench_test_layer MODULE ${sources})
target_include_directories(glclbench_test_layer PRIVATE ${GLCLBENCH_SYSTEM})
set_target_properties(glclbench_test_layer PROPERTIES CXX_VISIBILITY_PRESET hidden)

# layer_module(TARGET FOLDER): the settings of a library that a test puts into the program.
function(layer_module target folder)
  target_link_libraries(${target} PRIVATE glclbench_settings ${CMAKE_DL_LIBS})
  if(TARGET OpenCL::Headers)
    target_link_libraries(${target} PRIVATE OpenCL::Headers)
  else()
    target_include_directories(${target} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
  endif()
  target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=300)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
endfunction()

if(WIN32)
  # In a folder of its own, or the unit tests would load it.
  layer_module(glclbench_test_layer tests/layer)
  set_target_properties(glclbench_test_layer PROPERTIES PREFIX "" OUTPUT_NAME OpenCL)
  target_link_libraries(glclbench_test_layer PRIVATE glad opengl32)
  get_filename_component(folder "${OpenCL_LIBRARY}" DIRECTORY)
  file(STRINGS "${folder}/OpenCL.def" functions REGEX "^cl")
  list(TRANSFORM functions REPLACE ".+" " X(\\0)")
  string(JOIN "" functions ${functions})
  file(CONFIGURE OUTPUT cl_functions.hpp CONTENT "#define CL_FUNCTIONS(X)${functions}\n")
  target_include_directories(glclbench_test_layer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  set_source_files_properties(windows/loader.cpp windows/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_custom_target(glclbench_beside_layer ALL
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:glclbench>" "${PROJECT_BINARY_DIR}/tests/layer"
    DEPENDS glclbench VERBATIM)
  return()
endif()

layer_module(glclbench_test_layer tests)
target_link_libraries(glclbench_test_layer PRIVATE OpenGL::OpenGL OpenGL::GLX OpenGL::EGL)

file(GLOB sources CONFIGURE_DEPENDS preload/*.cpp)
add_library(glclbench_test_gpus MODULE ${sources})
layer_module(glclbench_test_gpus tests)
target_compile_definitions(glclbench_test_gpus PRIVATE GL_GLEXT_PROTOTYPES)
target_link_options(glclbench_test_gpus PRIVATE LINKER:-soname,libvulkan.so.1)
add_dependencies(glclbench_test_layer glclbench_test_gpus)
