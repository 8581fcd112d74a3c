glclbench_library(strategies glclbench_gpu glclbench_kernels)
file(GLOB parts CONFIGURE_DEPENDS support/*.cpp workloads/*.cpp)
target_sources(glclbench_strategies PRIVATE ${parts})
glclbench_extra_strategies(glclbench_strategies ${GLCLBENCH_EXTRA_STRATEGIES})
# A program can then link lists of its own in their place, as tests/extending does.
set_source_files_properties(list.cpp workloads/references.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(glclbench_strategies PUBLIC released/include)
