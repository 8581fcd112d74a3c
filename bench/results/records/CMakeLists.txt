glclbench_library(records glclbench_axes glclbench_base glclbench_examples glclbench_strategies Boost::headers
                  nlohmann_json::nlohmann_json)
target_include_directories(glclbench_records SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
