glclbench_library(options glclbench_base CLI11::CLI11)
