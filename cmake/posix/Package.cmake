# What is installed, and the .deb and the tarball.
include(GNUInstallDirs)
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
set(CPACK_PACKAGE_FILE_NAME "glclbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "xvfb, pocl-opencl-icd | opencl-icd, libgl1-mesa-dri, libegl-mesa0, libglx-mesa0, libvulkan1")
