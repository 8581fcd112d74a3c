// The images and the kernel that the user named, each read once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/options/options.hpp"

namespace glclbench {

struct UserFiles {
  // Throws BadInput, naming the file and the cause.
  explicit UserFiles(const RunOptions& options);

  // The input and the reference, or none.
  [[nodiscard]] std::vector<const Image*> images() const;

  std::optional<ImagePair> pair;
  std::string kernel_source;
  std::vector<InputRecord> records;
  Case base;  // what they settle of every case
};

}  // namespace glclbench
