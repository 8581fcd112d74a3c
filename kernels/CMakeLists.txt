file(GLOB texts CONFIGURE_DEPENDS *.cl *.comp *.glsl *.vert *.frag)
add_library(glclbench_kernels STATIC)
glclbench_embed(glclbench_kernels kernel_text ${texts})
