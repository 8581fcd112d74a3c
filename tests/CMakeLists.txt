set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# test_module(TARGET SOURCE...): a library that a test puts into the program.
function(test_module target)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE glclbench_settings ${CMAKE_DL_LIBS})
endfunction()

if(NOT WIN32 OR CMAKE_CROSSCOMPILING)
  add_subdirectory(layer)  # on Windows, it is made for Wine
endif()
add_subdirectory(unit)

# Compiles every header of the product in one source. Two headers that give one name two meanings
# break the one-definition rule, and no compiler says so until some source includes both.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     ../platform/*.hpp ../gpu/*.hpp ../kernels/*.hpp ../strategies/*.hpp ../bench/*.hpp)
list(FILTER headers EXCLUDE REGEX "/(posix|windows)/")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(GENERATE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(glclbench_all_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp")
target_include_directories(glclbench_all_headers PRIVATE "${GLCLBENCH_RELEASED_HEADERS}")
target_link_libraries(glclbench_all_headers PRIVATE glclbench_measuring)

# The rest stands in for Linux's drivers, or is tried only there.
if(WIN32)
  return()
endif()

add_subdirectory(extending)

# The program, with another throughput clock in place of its own.
add_executable(glclbench_plain_clock plain_clock/plain_clock.cpp)
target_link_libraries(glclbench_plain_clock PRIVATE glclbench_main)
glclbench_precompiled(glclbench_plain_clock opencl)

# The program with the least that it can have: no optional library, and no loader until it opens one.
glclbench_sources(sources ../bench/without)
add_executable(glclbench_least ${sources})
target_link_libraries(glclbench_least PRIVATE glclbench_main glclbench_portable)
target_link_options(glclbench_least PRIVATE LINKER:--as-needed)
glclbench_precompiled(glclbench_least standard)

# The program, with ThreadSanitizer in the code that a second thread runs beside the first. The rest
# is linked as it is, which spares a whole build. The supervisor's threads are in it too, or their
# atomics would go unseen and look like races.
glclbench_sources(sources ../gpu ../strategies ../bench/measuring/worker)
list(FILTER sources EXCLUDE REGEX "/strategies/[^/]*$|/workloads/|/(vulkan|imports|limits|probes)\\.cpp$")
add_executable(glclbench_threads EXCLUDE_FROM_ALL ${sources} ../strategies/background_pbo.cpp
               ../strategies/mapped_pbo.cpp ../strategies/striped.cpp
               ../platform/posix/process.cpp ../bench/measuring/devices/inventory.cpp)
target_compile_options(glclbench_threads PRIVATE -O0 -g1 -fsanitize=thread)
target_link_libraries(glclbench_threads PRIVATE glclbench_main -fsanitize=thread)
target_precompile_headers(glclbench_threads PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled/opencl.hpp")

# Not a test: it prints what the driver at hand makes of the classic mistakes.
add_executable(mistakes mistakes/mistakes.cpp)
target_link_libraries(mistakes PRIVATE glclbench_gpu)
set_target_properties(mistakes PROPERTIES OUTPUT_NAME classic_mistakes)
glclbench_precompiled(mistakes opencl)

# Compiled here only so that they keep compiling. The head of each says how it is used.
add_library(glclbench_unlinked OBJECT mistakes/layer_view.cpp fuzz/values_fuzzer.cpp)
target_include_directories(glclbench_unlinked PRIVATE "${GLCLBENCH_RELEASED_HEADERS}")
target_link_libraries(glclbench_unlinked PRIVATE glclbench_measuring)
glclbench_precompiled(glclbench_unlinked opencl)

# In a folder of its own, which a test puts on LD_LIBRARY_PATH.
test_module(glclbench_test_nvml nvml/nvml.cpp)
set_target_properties(glclbench_test_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/nvml")

if(DRM_INCLUDE_DIR)
  glclbench_sources(sources vendors/kernel)
  test_module(glclbench_stand_in_kernel EXCLUDE_FROM_ALL ${sources})
  target_include_directories(glclbench_stand_in_kernel SYSTEM PRIVATE "${DRM_INCLUDE_DIR}")
  # Fortified headers define inline versions of the functions that it replaces.
  target_compile_options(glclbench_stand_in_kernel PRIVATE -U_FORTIFY_SOURCE)
else()
  message(STATUS "No libdrm headers: the stand-in kernel of `scripts/test vendors` is left out")
endif()
