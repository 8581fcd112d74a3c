// --benchmark_filter, as Google Benchmark reads it.
#pragma once

#include <functional>
#include <string>

namespace glclbench {

// A POSIX extended regular expression that may match anywhere in a name. A leading `-` passes the
// names that do not match. An empty filter and `all` pass every name.
class NameFilter {
 public:
  // Throws BadInput.
  explicit NameFilter(const std::string& filter);

  [[nodiscard]] bool passes(const std::string& name) const { return matches_(name) != negated_; }

 private:
  bool negated_;
  std::function<bool(const std::string& name)> matches_;
};

}  // namespace glclbench
