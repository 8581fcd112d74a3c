// What the page's scripts draw from.
#pragma once

#include <string>
#include <vector>

#include "bench/results/records/records.hpp"

namespace glclbench {

struct ReportedRun {
  std::string file_name;  // without its folder
  Results results;
};

// JSON without any '<', so that no text in it can end the script element that holds it.
std::string page_data(const std::vector<ReportedRun>& runs);

}  // namespace glclbench
