# `cmake --install`, and `cpack` for a .deb and a tarball, or on Windows a zip.

# Chart.js has the project's licence under another copyright.
file(READ "${PROJECT_SOURCE_DIR}/LICENSE" licence)
string(REGEX REPLACE "Copyright \\(c\\)[^\n]*"
  "Copyright (c) 2014-2022 Chart.js Contributors\nCopyright (c) 2022 Jukka Kurkela (@kurkle/color)"
  licence "${licence}")
file(READ "${PROJECT_SOURCE_DIR}/NOTICE" notice)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS NOTICE)
file(WRITE "${PROJECT_BINARY_DIR}/NOTICE" "${notice}The terms of Chart.js:\n\n${licence}")

# glclbench_install_manual(FOLDER): the manual and all that it links to, in the checkout's layout,
# and the licences of the headers and generated code that every build holds.
function(glclbench_install_manual folder)
  file(GLOB linked CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" docs/*.md results/*.png
       tests/*/README.md strategies/released/README.md)
  foreach(file README.md LICENSE results/schema.json ${linked})
    get_filename_component(subfolder "${file}" DIRECTORY)
    install(FILES "${file}" DESTINATION "${folder}/${subfolder}")
  endforeach()
  install(FILES "${PROJECT_BINARY_DIR}/NOTICE" DESTINATION "${folder}")
  foreach(package libcli11-dev libfmt-dev libjs-chart.js libstb-dev libvulkan-dev libxxhash-dev
          nlohmann-json3-dev opencl-c-headers opencl-clhpp-headers python3-glad rapidjson-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright text)
    install(FILES "${text}" DESTINATION "${folder}/licences" RENAME ${package}.txt OPTIONAL)
  endforeach()
  # Debian's files refer to this one.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION "${folder}/licences" OPTIONAL)
endfunction()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The glclbench authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Times each way of handing a texture to an OpenCL kernel, checks the pixels that
arrive, and says why GL/CL sharing fails where it does.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
include(cmake/${GLCLBENCH_SYSTEM}/Package.cmake)
include(CPack)
