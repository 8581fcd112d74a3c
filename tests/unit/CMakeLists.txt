# The folders with no CMakeLists.txt of their own make one program, so that a unity build reads the
# libraries' headers once for them all.
glclbench_test(unit glclbench_run glclbench_worker glclbench_compare glclbench_csv OpenEXR::OpenEXR)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */${GLCLBENCH_SYSTEM}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/unit/(device|layer|platform)/")
target_sources(unit_test PRIVATE ${sources})
