// TRE does the matching, so that a filter means the same on every system. std::regex differs
// between standard libraries, and its backtracking takes exponential time on `(.*)*x`.
#include "bench/results/records/filter.hpp"

#include <fmt/format.h>
#include <tre/tre.h>

#include <array>
#include <memory>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"

namespace glclbench {

NameFilter::NameFilter(const std::string& filter) : negated_(filter.starts_with('-')) {
  // Compiling takes memory that grows faster than the expression.
  constexpr std::size_t kMaxFilterBytes = 4096;
  if (filter.size() > kMaxFilterBytes) {
    throw BadInput(fmt::format("the expression is longer than {} bytes", kMaxFilterBytes));
  }
  const std::string expression = filter == "all" ? "" : filter.substr(negated_ ? 1 : 0);
  regex_t compiled{};
  if (const int code = tre_regcomp(&compiled, expression.c_str(), REG_EXTENDED | REG_NOSUB)) {
    std::array<char, 200> cause{};
    tre_regerror(code, &compiled, cause.data(), cause.size());
    throw BadInput(fmt::format("'{}' is not a POSIX extended regular expression: {}",
                               printable(shortened(filter, 80)), cause.data()));
  }
  const std::shared_ptr<regex_t> pattern(new regex_t(compiled), [](regex_t* owned) {
    tre_regfree(owned);
    std::default_delete<regex_t>()(owned);
  });
  matches_ = [pattern](const std::string& name) {
    return tre_regexec(pattern.get(), name.c_str(), 0, nullptr, 0) == REG_OK;
  };
}

}  // namespace glclbench
