#include "bench/results/records/filter.hpp"

#include <fmt/format.h>

#include <array>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "bench/results/records/unicode.hpp"

namespace glclbench {

// regcomp rather than std::regex, whose backtracking takes exponential time on `(.*)*x`.
NameFilter::NameFilter(const std::string& filter) : negated_(filter.starts_with('-')) {
  // regcomp recurses once for each level of parentheses.
  constexpr std::size_t kMaxFilterBytes = 4096;
  if (filter.size() > kMaxFilterBytes) {
    throw BadInput(fmt::format("the expression is longer than {} bytes", kMaxFilterBytes));
  }
  const std::string expression = filter == "all" ? "" : filter.substr(negated_ ? 1 : 0);
  auto compiled = std::make_unique<regex_t>();
  if (const int code = regcomp(compiled.get(), expression.c_str(), REG_EXTENDED | REG_NOSUB)) {
    std::array<char, 200> cause{};
    regerror(code, compiled.get(), cause.data(), cause.size());
    throw BadInput(fmt::format("'{}' is not a POSIX extended regular expression: {}",
                               printable(shortened(filter, 80)), cause.data()));
  }
  pattern_.reset(compiled.release(), [](regex_t* pattern) {
    regfree(pattern);
    std::default_delete<regex_t>()(pattern);
  });
}

bool NameFilter::passes(const std::string& name) const {
  return (regexec(pattern_.get(), name.c_str(), 0, nullptr, 0) == 0) != negated_;
}

}  // namespace glclbench
