# `cmake --install`, and `cpack` for a .deb and a tarball.
include(GNUInstallDirs)

# Chart.js has the project's licence under another copyright.
file(READ "${PROJECT_SOURCE_DIR}/LICENSE" licence)
string(REGEX REPLACE "Copyright \\(c\\)[^\n]*"
  "Copyright (c) 2014-2022 Chart.js Contributors\nCopyright (c) 2022 Jukka Kurkela (@kurkle/color)"
  licence "${licence}")
file(WRITE "${PROJECT_BINARY_DIR}/NOTICE"
  "glclbench, and every page that `glclbench report` writes, contain Chart.js\n"
  "(https://www.chartjs.org) under these terms.\n\n${licence}")

install(TARGETS glclbench)
install(FILES docs/glclbench.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES results/schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/glclbench")
install(FILES LICENSE "${PROJECT_BINARY_DIR}/NOTICE" TYPE DOC)
install(DIRECTORY docs/ TYPE DOC PATTERN glclbench.1 EXCLUDE)

# A package's maintainer is whoever builds it.
if(NOT CPACK_PACKAGE_CONTACT)
  foreach(field name email)
    execute_process(COMMAND git config user.${field} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      OUTPUT_VARIABLE git_${field} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endforeach()
  set(CPACK_PACKAGE_CONTACT "The glclbench authors")
  if(git_name AND git_email)
    set(CPACK_PACKAGE_CONTACT "${git_name} <${git_email}>")
  endif()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The glclbench authors")
set(CPACK_PACKAGE_FILE_NAME "glclbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION
  "Times each way of handing a texture to an OpenCL kernel, checks the pixels that
arrive, and says why GL/CL sharing fails where it does.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "xvfb, pocl-opencl-icd | opencl-icd, libgl1-mesa-dri, libegl-mesa0, libglx-mesa0, libvulkan1")
include(CPack)
