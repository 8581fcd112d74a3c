#include "platform/regex.hpp"

#include <regex.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace glclbench {

// regcomp rather than std::regex, whose backtracking takes exponential time on `(.*)*x`.
Regex compile_regex(const std::string& expression) {
  auto compiled = std::make_unique<regex_t>();
  if (const int code = regcomp(compiled.get(), expression.c_str(), REG_EXTENDED | REG_NOSUB)) {
    std::array<char, 200> cause{};
    regerror(code, compiled.get(), cause.data(), cause.size());
    throw std::invalid_argument(cause.data());
  }
  const std::shared_ptr<regex_t> pattern(compiled.release(), [](regex_t* owned) {
    regfree(owned);
    std::default_delete<regex_t>()(owned);
  });
  return [pattern](const std::string& text) {
    return regexec(pattern.get(), text.c_str(), 0, nullptr, 0) == 0;
  };
}

}  // namespace glclbench
