glclbench_test(images glclbench_images OpenEXR::OpenEXR)
