# What the system wants in a program, beside the library glclbench_platform.
add_library(glclbench_program INTERFACE)

# The headers are the same on every system. Each system's half is a folder of sources.
add_subdirectory(${GLCLBENCH_SYSTEM})
