glclbench_library(platform bcrypt)

# These belong to each program itself: a linker would leave them in a library.
target_sources(glclbench_program INTERFACE program/discrete_gpu.cpp)
if(MSVC)
  target_sources(glclbench_program INTERFACE program/glclbench.manifest)
else()
  target_sources(glclbench_program INTERFACE program/glclbench.rc)
endif()
# The main thread's stack is as large as on Linux.
target_link_options(glclbench_program INTERFACE "$<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>")
