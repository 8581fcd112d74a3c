# Settings that every target of the project shares.
add_library(glclbench_settings INTERFACE)
target_include_directories(glclbench_settings INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(glclbench_settings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers
  # GCC 12 reports these inside std::optional, std::map and std::string, falsely.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-restrict>")
target_link_libraries(glclbench_settings INTERFACE fmt::fmt Threads::Threads)

# glclbench_library(NAME LIBRARY...): the current folder's sources as glclbench_NAME.
function(glclbench_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(glclbench_${name} STATIC ${sources})
  target_link_libraries(glclbench_${name} PUBLIC glclbench_settings ${ARGN})
endfunction()

# glclbench_embed(TARGET FUNCTION FILE...): gives TARGET the function
# `std::string_view glclbench::FUNCTION(std::string_view file_name)`, which returns a file's text.
function(glclbench_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFILES=${ARGN}" "-DOUTPUT=${output}"
            -P "${script}"
    DEPENDS ${ARGN} "${script}" VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
