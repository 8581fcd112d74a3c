# Not a test: it prints what the driver at hand makes of the classic mistakes.
add_executable(mistakes mistakes.cpp)
target_link_libraries(mistakes PRIVATE glclbench_gpu)
set_target_properties(mistakes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests"
                      OUTPUT_NAME classic_mistakes)

# Compiled here only so that it keeps compiling; its head says how to use it.
add_library(layer_view OBJECT layer_view.cpp)
target_link_libraries(layer_view PRIVATE glclbench_strategies)
