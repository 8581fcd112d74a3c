# Compiles every header of the product in one source. Two headers that give one name two meanings
# break the one-definition rule, and no compiler says so until some source includes both.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/platform/*.hpp" "${PROJECT_SOURCE_DIR}/gpu/*.hpp"
     "${PROJECT_SOURCE_DIR}/kernels/*.hpp" "${PROJECT_SOURCE_DIR}/strategies/*.hpp"
     "${PROJECT_SOURCE_DIR}/bench/*.hpp")
list(FILTER headers EXCLUDE REGEX "/(posix|windows)/")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(GENERATE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(glclbench_all_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp")
target_link_libraries(glclbench_all_headers PRIVATE "$<TARGET_PROPERTY:glclbench,LINK_LIBRARIES>")
