glclbench_library(strategies glclbench_gpu glclbench_kernels)
file(GLOB parts CONFIGURE_DEPENDS support/*.cpp workloads/*.cpp)
target_sources(glclbench_strategies PRIVATE ${parts})
glclbench_extra_strategies(glclbench_strategies ${GLCLBENCH_EXTRA_STRATEGIES})
