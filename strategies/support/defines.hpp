// The macros by which the host tells a kernel or shader what it is built for.
#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <map>
#include <string>
#include <type_traits>

#include "gpu/format.hpp"

namespace glclbench {

// The pixels that a kernel handles at once; see kernels/runs.cl.
int run_length(const Format& format);

class Defines {
 public:
  // Those that describe the format.
  explicit Defines(const Format& format);

  template <typename Value>
  Defines& set(const std::string& name, const Value& value) {
    values_[name] = fmt::format(fmt::runtime(std::is_same_v<Value, bool> ? "{:d}" : "{}"), value);
    return *this;
  }

  [[nodiscard]] std::string text() const;
  // Takes them all back, so that they cannot clash with the names in a user's kernel.
  [[nodiscard]] std::string undoing() const;

 private:
  std::map<std::string, std::string> values_;
};

// The text of those files of kernels/, with each `#include "FILE"` line replaced by that file.
std::string joined_kernels(std::initializer_list<std::string> files);

}  // namespace glclbench
