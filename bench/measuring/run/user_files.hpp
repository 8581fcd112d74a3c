// The images and the kernel that the user named, each read once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/measuring/images/images.hpp"
#include "bench/measuring/options/options.hpp"
#include "bench/measuring/plan/plan.hpp"
#include "bench/measuring/run/kernel_source.hpp"

namespace glclbench {

struct UserFiles {
  // Throws BadInput, naming the file and the cause.
  explicit UserFiles(const RunOptions& options);

  // The input and the reference, or none.
  [[nodiscard]] std::vector<const Image*> images() const;

  // Of values that are not finite, in a file or in a format of the plan: sums leave them out.
  [[nodiscard]] std::vector<std::string> warnings(const Plan& plan) const;

  // With the kernel's text, if it runs that.
  [[nodiscard]] Task completed(Task task) const;

  std::optional<ImagePair> pair;
  KernelSource kernel;
  std::string kernel_options;
  std::vector<InputRecord> records;
  Case base;  // what they settle of every case
};

}  // namespace glclbench
