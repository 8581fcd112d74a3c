# Writes OUTPUT, the definitions for bench/version.hpp, and leaves it alone if nothing has changed.
set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
    WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "namespace glclbench {
const char* program_version() { return \"${VERSION}\"; }
const char* program_commit() { return \"${commit}\"; }
}
")
