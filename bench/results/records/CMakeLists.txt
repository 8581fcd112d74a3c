glclbench_library(records glclbench_axes glclbench_base glclbench_strategies Boost::headers
                  nlohmann_json::nlohmann_json)
