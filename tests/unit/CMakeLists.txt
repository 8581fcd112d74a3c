# glclbench_test(NAME SOURCES LIBRARY...): the GoogleTest program NAME_test.
function(glclbench_test name sources)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main GTest::gmock glclbench_program ${ARGN})
  if(NOT MSVC)
    # Optimising the tests' own code would take longer than running it.
    target_compile_options(${name}_test PRIVATE -O0 "$<$<BOOL:${MINGW}>:-Wa,-mbig-obj>")
  endif()
  target_compile_definitions(${name}_test PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  glclbench_precompiled(${name}_test tests)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# Three folders have a program of their own, as scripts/test knows. The others share one.
glclbench_sources(sources platform)
glclbench_test(platform "${sources}" glclbench_platform)

glclbench_sources(sources .)
list(FILTER sources EXCLUDE REGEX "^(device|layer|platform)/")
glclbench_test(unit "${sources}" glclbench_measuring)

glclbench_sources(sources device)
glclbench_test(device "${sources}" glclbench_measuring)
# Drivers leak.
set_tests_properties(device PROPERTIES ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0")

if(WIN32)
  return()
endif()

glclbench_sources(sources layer)
glclbench_test(layer "${sources}" glclbench_settings OpenCL::OpenCL OpenGL::OpenGL OpenGL::GLX OpenGL::EGL glfw)
add_dependencies(layer_test glclbench_test_layer)
target_compile_definitions(layer_test PRIVATE CL_TARGET_OPENCL_VERSION=300 GL_GLEXT_PROTOTYPES
  CL_USE_DEPRECATED_OPENCL_1_2_APIS "LAYER_FILE=\"$<TARGET_FILE:glclbench_test_layer>\"")
# AddressSanitizer would turn the injected crashes into ordinary exits.
set_tests_properties(layer PROPERTIES ENVIRONMENT "ASAN_OPTIONS=handle_segv=0:detect_leaks=0")
if(XVFB_RUN)
  add_test(NAME layer_glx
    COMMAND "${XVFB_RUN}" -a "$<TARGET_FILE:layer_test>" --gtest_filter=Sharing.UnderGlx)
endif()
