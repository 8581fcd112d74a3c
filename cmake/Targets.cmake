# Settings that every target of the project shares.
add_library(glclbench_settings INTERFACE)
target_include_directories(glclbench_settings INTERFACE "${PROJECT_SOURCE_DIR}")
if(MSVC)
  # GCC's pragmas, UTF-8 sources, the standard's preprocessor and __cplusplus, and room for nlohmann's templates.
  target_compile_options(glclbench_settings INTERFACE /W3 /wd4068 /utf-8 /Zc:preprocessor /Zc:__cplusplus /bigobj)
  target_compile_definitions(glclbench_settings INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(glclbench_settings INTERFACE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    # GCC 12 reports these inside std::optional, std::map and std::string, falsely.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-restrict>")
endif()
if(WIN32)
  # A library's header may include windows.h, whose macros would take names such as min and max.
  target_compile_definitions(glclbench_settings INTERFACE NOMINMAX=1 WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()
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
