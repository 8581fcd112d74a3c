set(GLCLBENCH_EXTRA_STRATEGIES "" CACHE STRING
    "Strategy files outside the checkout to build in, separated by semicolons")
# The headers that releases offered, under their paths of the time.
set(GLCLBENCH_RELEASED_HEADERS "${PROJECT_SOURCE_DIR}/strategies/released/include")

# glclbench_extra_strategies(TARGET FILE...): compiles the files into TARGET, and lists them for its
# list.cpp. A file's stem names the function that returns its StrategyInfo.
function(glclbench_extra_strategies target)
  set(entries "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file "${file}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
    get_filename_component(stem "${file}" NAME_WLE)
    if(NOT EXISTS "${file}")
      message(FATAL_ERROR "The strategy file ${file} does not exist. Give its full path.")
    elseif(NOT stem MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
      message(FATAL_ERROR "Rename ${file} after its function, as in my_route.cpp.")
    elseif(EXISTS "${PROJECT_SOURCE_DIR}/strategies/${stem}.cpp" OR entries MATCHES "\\(${stem}\\)")
      message(FATAL_ERROR "The name ${stem} is taken. Rename ${file} and its function.")
    endif()
    string(APPEND entries " X(${stem})")
    target_sources(${target} PRIVATE "${file}")
    # It may define a macro before it includes a library, so no header may come first.
    set_source_files_properties("${file}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                INCLUDE_DIRECTORIES "${GLCLBENCH_RELEASED_HEADERS}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/extra")
  file(CONFIGURE OUTPUT "${folder}/extra_strategies.hpp" CONTENT "#define EXTRA_STRATEGIES(X)${entries}\n")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
