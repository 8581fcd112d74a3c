# glclbench_portable: with these objects, a program opens the GL and OpenCL loaders at run time.

# A line FORWARD(NAME, (PARAMETER(NAME, 0), ...), (argument0, ...)) for each function of the loaders.
set(portable "${PROJECT_SOURCE_DIR}/platform/posix/portable")
find_path(OpenCL_INCLUDE_DIR CL/cl.h REQUIRED DOC "OpenCL's headers (opencl-c-headers)")
find_path(OPENGL_EGL_INCLUDE_DIR EGL/egl.h REQUIRED DOC "EGL's headers (libegl-dev)")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${portable}/loaders.hpp")
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -E -P -x c++ "${portable}/loaders.hpp"
                        "-I${OpenCL_INCLUDE_DIR}" "-I${OPENGL_EGL_INCLUDE_DIR}"
                OUTPUT_VARIABLE header COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[ *\n](cl|egl|glX)[A-Z][A-Za-z0-9]* ?\\([^;]*" declarations "${header}")
set(lines "")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "[A-Za-z0-9]+" name "${declaration}")
  # The commas that count are not those of a callback's own parameters.
  string(REGEX REPLACE "\\)[ \n]*\\([^()]*\\)|\\((void)?\\)" "" declaration "${declaration}")
  string(REGEX MATCHALL "${name} ?\\(|," starts "${declaration}")
  set(indices "")
  foreach(start IN LISTS starts)
    list(LENGTH indices index)
    list(APPEND indices ${index})
  endforeach()
  list(TRANSFORM indices REPLACE ".+" "PARAMETER(${name}, \\0)" OUTPUT_VARIABLE parameters)
  list(TRANSFORM indices PREPEND argument OUTPUT_VARIABLE arguments)
  string(REPLACE ";" ", " line "FORWARD(${name}, (${parameters}), (${arguments}))\n")
  string(APPEND lines "${line}")
endforeach()
file(CONFIGURE OUTPUT portable/loader_functions.inc CONTENT "${lines}")

add_library(glclbench_portable OBJECT "${portable}/loaders.cpp" "${portable}/arc4random.cpp")
target_include_directories(glclbench_portable SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/portable"
                           "${OpenCL_INCLUDE_DIR}" "${OPENGL_EGL_INCLUDE_DIR}")
target_link_libraries(glclbench_portable PRIVATE glclbench_settings)
# Or a driver, or a look-up by name, would find these functions in place of the real ones.
set_target_properties(glclbench_portable PROPERTIES CXX_VISIBILITY_PRESET hidden)
