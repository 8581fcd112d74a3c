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
target_link_libraries(glclbench_settings INTERFACE glclbench_headers fmt::fmt Threads::Threads)

# What the system wants in each program itself: a linker would leave it in a library.
add_library(glclbench_program INTERFACE)
if(WIN32)
  set(program "${PROJECT_SOURCE_DIR}/platform/windows/program")
  target_sources(glclbench_program INTERFACE "${program}/discrete_gpu.cpp"
    "${program}/glclbench.$<IF:$<BOOL:${MSVC}>,manifest,rc>")
  # The main thread's stack is as large as on Linux.
  target_link_options(glclbench_program INTERFACE "$<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>")
endif()

# glclbench_sources(VARIABLE FOLDER...): this system's sources in and below the folders.
function(glclbench_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  list(FILTER sources EXCLUDE REGEX "(^|/)(${GLCLBENCH_OTHER_SYSTEM}|windows/program|posix/portable)/")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# glclbench_precompiled(TARGET HEADERS): TARGET's sources start from cmake/precompiled/HEADERS.hpp.
# It is compiled once, for the first target that asks, so the others need its flags and definitions.
function(glclbench_precompiled target headers)
  get_property(first GLOBAL PROPERTY GLCLBENCH_FIRST_WITH_${headers})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    target_precompile_headers(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled/${headers}.hpp")
    set_property(GLOBAL PROPERTY GLCLBENCH_FIRST_WITH_${headers} ${target})
  endif()
endfunction()

# glclbench_library(NAME HEADERS precompiled FOLDERS folder... LINK library...): glclbench_NAME, of
# those sources in the folders that no earlier library has.
function(glclbench_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" HEADERS "FOLDERS;LINK")
  glclbench_sources(sources ${_FOLDERS})
  get_property(taken GLOBAL PROPERTY GLCLBENCH_SOURCES)
  list(REMOVE_ITEM sources ${taken})
  set_property(GLOBAL APPEND PROPERTY GLCLBENCH_SOURCES ${sources})
  foreach(source IN LISTS GLCLBENCH_LEFT_OUT)
    get_filename_component(file "${source}" NAME)
    list(TRANSFORM sources REPLACE "^${source}$" "bench/without/${file}")
  endforeach()
  add_library(glclbench_${name} STATIC ${sources})
  target_link_libraries(glclbench_${name} PUBLIC glclbench_settings ${_LINK})
  glclbench_precompiled(glclbench_${name} ${_HEADERS})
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
