glclbench_library(records glclbench_axes glclbench_base glclbench_examples glclbench_strategies
                  Boost::headers)
