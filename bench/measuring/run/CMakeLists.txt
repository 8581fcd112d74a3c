glclbench_library(run glclbench_plan glclbench_devices glclbench_file glclbench_analysis
                  glclbench_terminal glclbench_images glclbench_version benchmark::benchmark
                  glclbench_monitor)
