glclbench_library(worker glclbench_scene glclbench_protocol glclbench_records glclbench_images
                  benchmark::benchmark)
# A program can then link another in its place, as tests/plain_clock does.
set_source_files_properties(throughput_clock.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
