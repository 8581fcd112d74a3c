# What is installed, and the zip.
install(TARGETS glclbench RUNTIME DESTINATION .)
install(FILES results/schema.json DESTINATION .)
install(FILES scripts/plot.py scripts/ratios.py DESTINATION scripts)
glclbench_install_manual(.)

# The program holds its libraries, so their licences go with it.
if(VCPKG_INSTALLED_DIR)
  install(DIRECTORY "${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/" DESTINATION licences
          FILES_MATCHING PATTERN copyright)
else()
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/build-windows/libraries/licences" DESTINATION . OPTIONAL
          REGEX "glew|googletest" EXCLUDE)
  # The licence of GCC's runtime refers to this one.
  install(FILES /usr/share/common-licenses/GPL-3 DESTINATION licences OPTIONAL)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "glclbench-${PROJECT_VERSION}-windows-x86_64")
