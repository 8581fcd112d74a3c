glclbench_library(images glclbench_base JPEG::JPEG OpenSSL::Crypto PNG::PNG)
