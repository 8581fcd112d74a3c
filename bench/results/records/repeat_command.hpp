// The command line that runs one case of a result file alone.
#pragma once

#include <map>
#include <string>

#include "bench/results/records/records.hpp"

namespace glclbench {

// The user's files are named by base name, unless `paths` has one for their role. Every word is
// quoted for a shell where needed, but the text is not yet fit for a terminal.
std::string repeat_command(const Results& results, const CaseRecord& record,
                           const std::map<std::string, std::string>& paths = {});

}  // namespace glclbench
