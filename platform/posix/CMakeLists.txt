find_package(OpenSSL REQUIRED COMPONENTS Crypto)
glclbench_library(platform OpenSSL::Crypto ${CMAKE_DL_LIBS})
