# What is installed, and the zip.
install(TARGETS glclbench RUNTIME DESTINATION .)
install(FILES README.md LICENSE "${PROJECT_BINARY_DIR}/NOTICE" results/schema.json DESTINATION .)
install(DIRECTORY docs DESTINATION . PATTERN glclbench.1 EXCLUDE)

# The program holds its libraries, so their licences go with it.
if(VCPKG_INSTALLED_DIR)
  install(DIRECTORY "${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/" DESTINATION licences
          FILES_MATCHING PATTERN copyright)
else()
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/build-windows/libraries/licences" DESTINATION . OPTIONAL
          REGEX "glew|googletest" EXCLUDE)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "glclbench-${PROJECT_VERSION}-windows-x86_64")
