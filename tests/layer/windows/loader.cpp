// Wine's opencl.dll knows no layers. So the layer is an OpenCL.dll itself, which lies beside the
// program, and passes each call through its table to the system's.
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_layer.h>
#include <windows.h>

#include <array>
#include <string>

#include "cl_functions.hpp"
#include "tests/layer/messages.hpp"

// A jump needs no signature, so one line serves every function.
#define JUMP(name)                                                \
  extern "C" void* target_of_##name;                              \
  void* target_of_##name = nullptr;                               \
  asm(".text\n.globl " #name "\n" #name ": jmp *target_of_" #name \
      "(%rip)\n.section .drectve\n.ascii \" -export:" #name "\"\n.text");
CL_FUNCTIONS(JUMP)

namespace {

// Not before the first call: from then on, Wine takes the name OpenCL.dll for the system's.
cl_int connect_to_system(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  std::array<wchar_t, MAX_PATH> folder{};
  GetSystemDirectoryW(folder.data(), MAX_PATH);
  const HMODULE system = LoadLibraryW((folder.data() + std::wstring(L"\\opencl.dll")).c_str());
  if (system == nullptr) glclbench::layer::die("the system has no opencl.dll");
  cl_icd_dispatch next{};
#define LOOK_UP(name)                                \
  next.name = reinterpret_cast<decltype(next.name)>( \
      reinterpret_cast<void*>(GetProcAddress(system, #name)));
  CL_FUNCTIONS(LOOK_UP)
  cl_uint entries = 0;
  const cl_icd_dispatch* own = nullptr;
  clInitLayer(sizeof next / sizeof(void*), &next, &entries, &own);
#define AIM(name) target_of_##name = reinterpret_cast<void*>(own->name);
  CL_FUNCTIONS(AIM)
  return own->clGetPlatformIDs(capacity, platforms, count);
}

[[maybe_unused]] const void* const kFirstTarget = target_of_clGetPlatformIDs =
    reinterpret_cast<void*>(connect_to_system);

}  // namespace
