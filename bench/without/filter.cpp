// Takes the place of records/filter.cpp in a build without TRE.
#include "bench/results/records/filter.hpp"

#include "bench/base/exit_code.hpp"

namespace glclbench {

NameFilter::NameFilter(const std::string& filter)
    : negated_(false), matches_([](const std::string& /*name*/) { return true; }) {
  if (filter.empty() || filter == "all") return;
  throw BadInput("this glclbench was built without TRE, and matches no regular expressions");
}

}  // namespace glclbench
