#include "bench/presenting/compare/compare.hpp"

#include <fmt/format.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/compare/formats.hpp"
#include "bench/results/records/result_file.hpp"

namespace glclbench {

int run_compare(const CompareOptions& options) {
  if (options.files.size() < 2) throw BadInput("compare needs two result files or more");
  std::vector<ComparedFile> files;
  for (const std::string& path : options.files) {
    refuse_overwrite(options.out, path);
    files.push_back({path, read_results(path)});
  }
  const Comparison comparison = compare_files(files, options.fail_slower_percent);
  write_output(options.out, options.format == "json"       ? comparison_json(comparison)
                            : options.format == "markdown" ? comparison_markdown(comparison)
                                                           : comparison_table(comparison));
  // A log should say why the command failed even when the comparison went elsewhere.
  if (comparison.gate != GateOutcome::kNotAsked &&
      (options.out != "-" || options.format == "json")) {
    fmt::print(stderr, "{}\n", gate_sentence(comparison));
  }
  if (comparison.gate == GateOutcome::kFailed) return kExitSlower;
  return comparison.gate == GateOutcome::kNothingCompared ? kExitNotMeasured : kExitOk;
}

}  // namespace glclbench
