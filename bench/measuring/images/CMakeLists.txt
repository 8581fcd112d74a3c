glclbench_library(images glclbench_base JPEG::JPEG PNG::PNG)
target_link_libraries(glclbench_images PRIVATE OpenEXR::OpenEXR)
target_include_directories(glclbench_images SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
