# glclbench_extended: the program with what users add to it.
#   released/         strategies and workloads written for version 626770e. Never edit them.
#   released_98d3b28/ the same for that version
#   my_route.cpp      the outside strategy of docs/extending.md, cut from that page
# Its own lists take the place of the libraries'.

# edited_copy(FILE COPY REGEX REPLACEMENT): a copy of one of the project's files, in the build folder.
function(edited_copy file copy regex replacement)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
  string(REGEX REPLACE "${regex}" "${replacement}" text "${text}")
  file(CONFIGURE OUTPUT "${copy}" CONTENT "@text@" @ONLY)
endfunction()

edited_copy(docs/extending.md my_route.cpp "^.*```cpp\n(// my_route.cpp([^`]|`[^`])*)```.*$" "\\1")
file(GLOB then released_98d3b28/*.inc)
list(TRANSFORM then REPLACE "^.*/(.*)\\.inc$" "X(then_\\1)")
list(JOIN then " " then)
edited_copy(strategies/list.cpp list.cpp "#define STRATEGIES\\(X\\)"
  "\\0 X(old_plain) X(old_readback) X(old_shared_image) ${then}")
edited_copy(strategies/workloads/references.cpp references.cpp "constexpr std::array kWorkloads = {" [[
#include "tests/extending/released/old_changed_region.hpp"
\0
    Workload{"old-abs-diff", "old_abs_diff", Output::kPixels, false, abs_diff},
    Workload{"old-changed-region", "old_changed_region", Output::kNothing, true, old_changed_region},]])

glclbench_sources(released released released_98d3b28)
add_executable(glclbench_extended ${released}
  "${CMAKE_CURRENT_BINARY_DIR}/list.cpp" "${CMAKE_CURRENT_BINARY_DIR}/references.cpp")
glclbench_extra_strategies(glclbench_extended
  "${CMAKE_CURRENT_BINARY_DIR}/my_route.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/copied_route.cpp"
  "${CMAKE_CURRENT_SOURCE_DIR}/uneven_route.cpp")

file(GLOB_RECURSE texts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*" released/*)
list(FILTER texts EXCLUDE REGEX "\\.(md|txt|[ch]pp)$")
glclbench_embed(glclbench_extended kernel_text ${texts})

# As a user's files, these have no precompiled header, which would hide a lost #include.
target_include_directories(glclbench_extended PRIVATE "${GLCLBENCH_RELEASED_HEADERS}")
target_compile_options(glclbench_extended PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(glclbench_extended PRIVATE glclbench_main)
