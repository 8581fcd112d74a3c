#include "bench/presenting/inputs/inputs.hpp"

#include <fmt/format.h>

#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/file/result_file.hpp"
#include "bench/results/records/filter.hpp"

namespace glclbench {
namespace {

// Returns whether any case is left.
bool keep_cases(Results& results, const auto& wanted) {
  std::erase_if(results.cases, [&](const CaseRecord& record) { return !wanted(record); });
  std::set<std::string> strategies;
  for (const CaseRecord& record : results.cases) strategies.insert(record.strategy);
  std::erase_if(results.fits,
                [&](const FitRecord& fit) { return !strategies.contains(fit.strategy); });
  return !results.cases.empty();
}

void keep_sizes(std::vector<NamedResults>& files, const std::vector<Size>& sizes) {
  std::set<std::pair<int, int>> present;
  bool any = false;
  for (NamedResults& file : files) {
    any |= keep_cases(file.results, [&](const CaseRecord& record) {
      present.emplace(record.width, record.height);
      return contains(sizes, record.size());
    });
  }
  if (any) return;
  const auto text = [](const auto& size) {
    const auto& [width, height] = size;
    return fmt::format("{}x{}", width, height);
  };
  constexpr std::size_t kMostBytes = 300;
  throw BadInput(fmt::format(
      "--size: no case has the size {}; the cases have {}",
      shortened(joined(transformed(sizes, text), " or "), kMostBytes),
      present.empty() ? "none" : shortened(joined(transformed(present, text), ", "), kMostBytes)));
}

void keep_passing(std::vector<NamedResults>& files, const std::string& filter) {
  const NameFilter names(filter);
  bool any = false;
  for (NamedResults& file : files) {
    any |= keep_cases(file.results,
                      [&](const CaseRecord& record) { return names.passes(record.name); });
  }
  if (any) return;
  throw BadInput(fmt::format(
      "--filter: no case matches '{}'; the `name` column of `glclbench csv` has their names",
      filter));
}

}  // namespace

std::vector<NamedResults> read_inputs(const ReaderOptions& options) {
  const auto& [paths, filter, out, sizes] = options;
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
  if (!filter.empty()) keep_passing(files, filter);
  if (!sizes.empty()) keep_sizes(files, sizes);
  return files;
}

}  // namespace glclbench
