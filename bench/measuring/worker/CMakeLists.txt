glclbench_library(worker glclbench_scene glclbench_protocol glclbench_records glclbench_images
                  benchmark::benchmark)
