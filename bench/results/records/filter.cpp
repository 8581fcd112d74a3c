// TRE does the matching, so that a filter means the same on every system. std::regex differs
// between standard libraries, and its backtracking takes exponential time on `(.*)*x`.
#include "bench/results/records/filter.hpp"

#include <fmt/format.h>
#include <tre/tre.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

// Compiling takes memory that grows with the square of the expression, and TRE has no limit.
constexpr std::size_t kMaxFilterBytes = 4096;

// Whether the expression is too long as TRE writes it out, with a{3} as aaa.
bool too_long_written_out(std::string_view rest) {
  std::size_t length = 0, atom = 0;  // so far, and before the last thing that a count can repeat
  std::vector<std::size_t> groups;
  while (!rest.empty() && length <= kMaxFilterBytes) {
    const char first = rest.front();
    std::size_t last = first == '\\' ? 1 : 0;
    if (first == '[') {
      last = rest.find(']', rest.starts_with("[^") ? 3 : 2);
      // A class such as [:digit:] ends in a bracket of its own.
      for (std::size_t name = rest.find("[:", 1); name < last; name = rest.find("[:", name + 1)) {
        if (last < rest.size()) last = rest.find(']', last + 1);
      }
    }
    if (first == '{') last = rest.find('}');
    const std::string_view token = rest.substr(0, std::min(last, rest.size()) + 1);
    rest.remove_prefix(token.size());
    if (first == '{') {
      const auto number_after = [&](std::size_t mark) {
        const std::string digits(token.substr(mark + 1));
        return std::clamp<std::size_t>(std::strtoul(digits.c_str(), nullptr, 10), 1,
                                       kMaxFilterBytes);
      };
      length += (length - atom) * (std::max(number_after(0), number_after(token.find(','))) - 1);
      continue;
    }
    if (first == '(') groups.push_back(length);
    if (first == ')' && !groups.empty()) {
      atom = groups.back();
      groups.pop_back();
    } else if (first != '*' && first != '+' && first != '?') {
      atom = length;
    }
    length += token.size();
  }
  return length > kMaxFilterBytes;
}

}  // namespace

NameFilter::NameFilter(const std::string& filter) : negated_(filter.starts_with('-')) {
  if (filter.size() > kMaxFilterBytes || too_long_written_out(filter)) {
    throw BadInput(fmt::format(
        "the expression is longer than {} bytes, with each count such as {{9}} written out",
        kMaxFilterBytes));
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
  if (tre_have_backrefs(pattern.get()) != 0) {
    throw BadInput("a back-reference such as \\1 is not allowed, since matching it may never end");
  }
  matches_ = [pattern](const std::string& name) {
    return tre_regexec(pattern.get(), name.c_str(), 0, nullptr, 0) == REG_OK;
  };
}

}  // namespace glclbench
