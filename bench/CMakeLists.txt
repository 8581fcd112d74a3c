file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(part IN LISTS parts)
  get_filename_component(folder "${part}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(glclbench_commit BYPRODUCTS "${version_source}"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${version_source}" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake"
  VERBATIM)
add_library(glclbench_version STATIC "${version_source}")
add_dependencies(glclbench_version glclbench_commit)

add_executable(glclbench main.cpp)
target_link_libraries(glclbench PRIVATE glclbench_run glclbench_worker glclbench_doctor
                      glclbench_compare glclbench_csv glclbench_report glclbench_program)
set_target_properties(glclbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
