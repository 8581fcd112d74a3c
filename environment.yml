# conda-forge's compiler and libraries, for building on any Linux. It has no generator of GL's loader:
# install glad 2 as well (python3-glad, or `pip install glad2`).
name: glclbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - benchmark
  - cli11
  - clhpp
  - fmt
  - glfw
  - libboost-headers
  - libegl-devel
  - libglx-devel
  - libgl-devel
  - libopengl-devel
  - libjpeg-turbo
  - libpng
  - libvulkan-headers
  - nlohmann_json
  - ocl-icd
  - opencl-headers
  - openexr
  - openssl
  - rapidjson
  - xxhash
  - zlib
