glclbench_library(axes)
