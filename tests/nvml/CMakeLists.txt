# In a folder of its own, which a test puts on LD_LIBRARY_PATH.
add_library(glclbench_test_nvml MODULE nvml.cpp)
target_link_libraries(glclbench_test_nvml PRIVATE glclbench_settings)
set_target_properties(glclbench_test_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/nvml")
