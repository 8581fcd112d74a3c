# glclbench_drivers: the libraries through which a program reaches GL and OpenCL.
add_library(glclbench_drivers INTERFACE)
find_package(OpenCL REQUIRED)
target_link_libraries(glclbench_drivers INTERFACE opengl32 OpenCL::OpenCL delayimp)

# OpenCL.dll comes with a GPU's driver. It is loaded at the first call, so a program starts without it.
target_link_options(glclbench_drivers INTERFACE
  "$<IF:$<BOOL:${MSVC}>,/DELAYLOAD:OpenCL.dll,LINKER:--delayload=OpenCL.dll>")
