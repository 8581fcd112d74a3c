file(GLOB examples CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/examples/*.cpp" "${PROJECT_SOURCE_DIR}/examples/*.cl")
list(TRANSFORM examples REPLACE "^.*/(.*)$" "\"\\1\"" OUTPUT_VARIABLE quoted_names)
list(JOIN quoted_names "," quoted_names)

glclbench_library(examples glclbench_base)
glclbench_embed(glclbench_examples example_text ${examples})
target_compile_definitions(glclbench_examples PRIVATE "GLCLBENCH_EXAMPLE_FILES=${quoted_names}")
