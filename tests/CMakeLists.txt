find_package(GTest REQUIRED)

# glclbench_test(NAME LIBRARY...): the current folder's sources as the GoogleTest program NAME_test.
function(glclbench_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  target_compile_definitions(${name}_test PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  get_filename_component(folder "${part}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
