#include "gpu/dma_buf.hpp"

#include <array>

#include "gpu/cl_devices.hpp"
#include "gpu/errors.hpp"

namespace glclbench {

DmaBufImporter::DmaBufImporter(const ClContext& cl) : cl_(cl) {
  if (imports_dma_bufs(cl)) {
    khronos_.emplace(cl, HandleType::kDmaBuf);
    return;
  }
  if (has_extension(cl.device(), "cl_arm_import_memory_dma_buf")) {
    arm_ = cl_extension_function<ArmImport>(cl.device(), "clImportMemoryARM");
  }
  if (arm_ != nullptr) return;
  throw Unsupported(cl.info().platform +
                    " cannot import a dma-buf. It takes Linux, and a driver with "
                    "cl_khr_external_memory_dma_buf or cl_arm_import_memory_dma_buf.");
}

cl::Buffer DmaBufImporter::buffer(const DmaBuf& memory, cl_mem_flags access) const {
  if (khronos_) return khronos_->buffer(exportable(memory), memory.bytes, access);
  // The host never touches the buffer, so its caches need no upkeep. That is the default:
  // CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM is false. The descriptor stays ours.
  constexpr std::array<cl_import_properties_arm, 3> kProperties = {CL_IMPORT_TYPE_ARM,
                                                                   CL_IMPORT_TYPE_DMA_BUF_ARM, 0};
  int descriptor = memory.descriptor.get();
  cl_int code = CL_SUCCESS;
  cl_mem made = arm_(cl_.context()(), access, kProperties.data(), &descriptor, memory.bytes, &code);
  if (code != CL_SUCCESS) refuse("clImportMemoryARM", code);
  return cl::Buffer(made);
}

}  // namespace glclbench
