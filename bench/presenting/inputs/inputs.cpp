#include "bench/presenting/inputs/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/results/file/result_file.hpp"
#include "bench/results/records/filter.hpp"

namespace glclbench {
namespace {

void keep_passing(Results& results, const NameFilter& filter) {
  std::erase_if(results.cases,
                [&](const CaseRecord& record) { return !filter.passes(record.name); });
  std::set<std::string> strategies;
  for (const CaseRecord& record : results.cases) strategies.insert(record.strategy);
  std::erase_if(results.fits,
                [&](const FitRecord& fit) { return !strategies.contains(fit.strategy); });
}

}  // namespace

std::vector<NamedResults> read_inputs(const ReaderOptions& options) {
  const auto& [paths, filter, out] = options;
  const NameFilter names(filter);
  std::vector<NamedResults> files;
  for (const std::string& path : paths) {
    refuse_overwrite(out, path);
    const std::string bytes = read_file(path, kMaxResultBytes);
    try {
      files.push_back({path, parse_results(bytes, path)});
    } catch (const BadInput&) {
      const bool schema = bytes.find("\"$schema\"") != std::string::npos;
      if (!schema || (files.empty() && &path == &paths.back())) throw;
      complain(fmt::format("left out {}, which is a JSON Schema", path));
    }
  }
  refuse_replacing_results(out);
  if (filter.empty()) return files;
  for (NamedResults& file : files) keep_passing(file.results, names);
  if (std::ranges::all_of(files,
                          [](const NamedResults& file) { return file.results.cases.empty(); })) {
    throw BadInput(fmt::format(
        "--filter: no case matches '{}'; the `name` column of `glclbench csv` has their names",
        filter));
  }
  return files;
}

}  // namespace glclbench
