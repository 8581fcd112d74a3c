# The folders with no CMakeLists.txt of their own make one program, so that a unity build reads the
# libraries' headers once for them all.
glclbench_test(unit glclbench_run glclbench_worker glclbench_compare glclbench_csv OpenEXR::OpenEXR)
file(GLOB folders CONFIGURE_DEPENDS *)
foreach(folder IN LISTS folders)
  if(IS_DIRECTORY "${folder}" AND NOT EXISTS "${folder}/CMakeLists.txt")
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/${GLCLBENCH_SYSTEM}/*.cpp")
    target_sources(unit_test PRIVATE ${sources})
  endif()
endforeach()
