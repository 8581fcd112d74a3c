# glclbench_plain_clock: the program, with this folder's throughput clock in place of its own.
add_executable(glclbench_plain_clock "${PROJECT_SOURCE_DIR}/bench/main.cpp" plain_clock.cpp)
get_target_property(libraries glclbench LINK_LIBRARIES)
target_link_libraries(glclbench_plain_clock PRIVATE ${libraries})
set_target_properties(glclbench_plain_clock PROPERTIES UNITY_BUILD OFF
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
