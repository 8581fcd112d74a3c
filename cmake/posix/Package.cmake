# What is installed, and the .deb and the tarball.
include(GNUInstallDirs)
install(TARGETS glclbench)
install(FILES docs/glclbench.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES results/schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/glclbench")
install(PROGRAMS scripts/plot.py scripts/ratios.py scripts/fleet scripts/completion/candidates
        DESTINATION "${CMAKE_INSTALL_DATADIR}/glclbench")
install(FILES scripts/completion/glclbench DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
# Below /usr, Debian's zsh looks only in the second.
foreach(folder site-functions vendor-completions)
  install(FILES scripts/completion/_glclbench DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()
glclbench_install_manual("${CMAKE_INSTALL_DOCDIR}")
if(GLCLBENCH_PORTABLE)
  # The program holds its libraries, so their licences go with it, and the texts that those refer to.
  install(DIRECTORY "${PROJECT_BINARY_DIR}/libraries/licences" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  install(FILES /usr/share/common-licenses/GPL-3 /usr/share/common-licenses/LGPL-2.1
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences")
endif()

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
