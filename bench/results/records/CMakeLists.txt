glclbench_library(records glclbench_axes glclbench_base glclbench_examples glclbench_strategies
                  "${TRE_LIBRARY}")
target_include_directories(glclbench_records SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}" "${TRE_INCLUDE_DIR}")
