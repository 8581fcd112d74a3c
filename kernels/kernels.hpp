// The text of this folder's kernels and shaders, embedded at build time.
#pragma once

#include <string_view>

namespace glclbench {

std::string_view kernel_text(std::string_view name);

}  // namespace glclbench
