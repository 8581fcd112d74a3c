# `cmake --install`, and `cpack` for a .deb and a tarball, or on Windows a zip.

# Chart.js has the project's licence under another copyright.
file(READ "${PROJECT_SOURCE_DIR}/LICENSE" licence)
string(REGEX REPLACE "Copyright \\(c\\)[^\n]*"
  "Copyright (c) 2014-2022 Chart.js Contributors\nCopyright (c) 2022 Jukka Kurkela (@kurkle/color)"
  licence "${licence}")
file(WRITE "${PROJECT_BINARY_DIR}/NOTICE"
  "glclbench, and every page that `glclbench report` writes, contain Chart.js\n"
  "(https://www.chartjs.org) under these terms.\n\n${licence}")

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The glclbench authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Times each way of handing a texture to an OpenCL kernel, checks the pixels that
arrive, and says why GL/CL sharing fails where it does.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
include(cmake/${GLCLBENCH_SYSTEM}/Package.cmake)
include(CPack)
