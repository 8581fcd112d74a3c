// Each of these puts one source file's entry points into the layer's dispatch table.
#pragma once

#include <CL/cl_icd.h>

namespace glclbench::layer {

void hook_devices(cl_icd_dispatch& table);
void hook_disguise(cl_icd_dispatch& table);
void hook_contexts(cl_icd_dispatch& table);
void hook_allocation(cl_icd_dispatch& table);
void hook_shared_objects(cl_icd_dispatch& table);
void hook_imports(cl_icd_dispatch& table);
void hook_acquire(cl_icd_dispatch& table);
void hook_sources(cl_icd_dispatch& table);
void hook_kernels(cl_icd_dispatch& table);
void hook_transfers(cl_icd_dispatch& table);

}  // namespace glclbench::layer
