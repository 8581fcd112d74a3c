// --benchmark_filter, as Google Benchmark reads it.
#pragma once

#include <regex.h>

#include <memory>
#include <string>

namespace glclbench {

// A POSIX extended regular expression that may match anywhere in a name. A leading `-` passes the
// names that do not match. An empty filter and `all` pass every name.
class NameFilter {
 public:
  // Throws BadInput.
  explicit NameFilter(const std::string& filter);

  [[nodiscard]] bool passes(const std::string& name) const;

 private:
  bool negated_;
  std::shared_ptr<regex_t> pattern_;
};

}  // namespace glclbench
