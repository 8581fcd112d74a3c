find_package(GTest REQUIRED)

# glclbench_test(NAME LIBRARY...): the sources of the current folder, and of its half for this
# system, as the GoogleTest program NAME_test.
function(glclbench_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${GLCLBENCH_SYSTEM}/*.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main GTest::gmock glclbench_program ${ARGN})
  if(NOT MSVC)
    # Optimising the tests' own code would take longer than running it.
    target_compile_options(${name}_test PRIVATE -O0 "$<$<BOOL:${MINGW}>:-Wa,-mbig-obj>")
  endif()
  target_compile_definitions(${name}_test PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
if(WIN32)
  # These stand in for Linux's drivers, or are tried only there.
  list(FILTER parts EXCLUDE REGEX "/tests/(extending|fuzz|mistakes|nvml|plain_clock|vendors|unit/layer)/[^/]*$")
  if(NOT CMAKE_CROSSCOMPILING)
    list(FILTER parts EXCLUDE REGEX "/tests/layer/[^/]*$")  # it is made for Wine
  endif()
endif()
foreach(part IN LISTS parts)
  get_filename_component(folder "${part}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
