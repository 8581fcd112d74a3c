glclbench_library(platform ${CMAKE_DL_LIBS})
