glclbench_library(file glclbench_records nlohmann_json::nlohmann_json)
target_include_directories(glclbench_file SYSTEM PRIVATE "${RAPIDJSON_INCLUDE_DIR}")
