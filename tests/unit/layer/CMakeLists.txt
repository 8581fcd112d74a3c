glclbench_test(layer glclbench_settings OpenCL::OpenCL OpenGL::OpenGL OpenGL::GLX OpenGL::EGL glfw)
add_dependencies(layer_test glclbench_test_layer)
target_compile_definitions(layer_test PRIVATE CL_TARGET_OPENCL_VERSION=300 GL_GLEXT_PROTOTYPES
  CL_USE_DEPRECATED_OPENCL_1_2_APIS
  "LAYER_FILE=\"$<TARGET_FILE:glclbench_test_layer>\"")
# AddressSanitizer would turn the injected crashes into ordinary exits.
set_tests_properties(layer PROPERTIES ENVIRONMENT "ASAN_OPTIONS=handle_segv=0:detect_leaks=0")

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
  add_test(NAME layer_glx
    COMMAND "${XVFB_RUN}" -a "$<TARGET_FILE:layer_test>" --gtest_filter=Sharing.UnderGlx)
endif()
