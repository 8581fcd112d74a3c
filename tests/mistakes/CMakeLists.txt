# Not a test: it prints what the driver at hand makes of the classic mistakes.
add_executable(mistakes mistakes.cpp)
target_link_libraries(mistakes PRIVATE glclbench_gpu)
set_target_properties(mistakes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests"
                      OUTPUT_NAME classic_mistakes)
