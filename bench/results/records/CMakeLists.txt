glclbench_library(records glclbench_base Boost::headers nlohmann_json::nlohmann_json)
