# scripts/fuzz links it with libFuzzer. Here it is only compiled, so that the checks cover it.
add_library(values_fuzzer OBJECT values_fuzzer.cpp)
target_link_libraries(values_fuzzer PRIVATE glclbench_options)
