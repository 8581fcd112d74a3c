#include "bench/results/records/filter.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"

namespace glclbench {

NameFilter::NameFilter(const std::string& filter) : negated_(filter.starts_with('-')) {
  // Compiling recurses once for each level of parentheses.
  constexpr std::size_t kMaxFilterBytes = 4096;
  if (filter.size() > kMaxFilterBytes) {
    throw BadInput(fmt::format("the expression is longer than {} bytes", kMaxFilterBytes));
  }
  try {
    matches_ = compile_regex(filter == "all" ? "" : filter.substr(negated_ ? 1 : 0));
  } catch (const std::invalid_argument& cause) {
    throw BadInput(fmt::format("'{}' is not a POSIX extended regular expression: {}",
                               printable(shortened(filter, 80)), cause.what()));
  }
}

}  // namespace glclbench
