glclbench_library(options glclbench_records CLI11::CLI11)
