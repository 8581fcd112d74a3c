glclbench_library(base)
