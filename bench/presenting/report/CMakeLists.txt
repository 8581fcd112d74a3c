find_file(CHARTJS_FILE NAMES chart.min.js REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share /usr/local/share ${CMAKE_PREFIX_PATH} "${PROJECT_SOURCE_DIR}/node_modules"
  PATH_SUFFIXES javascript/chart.js share/javascript/chart.js chart.js/dist
  DOC "Chart.js 3.9, minified, for the report page (libjs-chart.js)")
# Files are embedded under their base names, and the page asks for this one.
configure_file("${CHARTJS_FILE}" chart.min.js COPYONLY)

glclbench_library(report glclbench_analysis glclbench_inputs nlohmann_json::nlohmann_json)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
glclbench_embed(glclbench_report page_file ${page_files} "${CMAKE_CURRENT_BINARY_DIR}/chart.min.js")
