#include "bench/presenting/compare/compare.hpp"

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
  SheetStyle style = is_stdout(options.out) ? style_for(Stream::kOutput) : SheetStyle{};
  if (options.format == "markdown") style = {.markdown = true};
  write_output(options.out, options.format == "json" ? comparison_json(comparison)
                                                     : comparison_text(comparison, style));
  // A log should say why the command failed even when the comparison went elsewhere.
  if (comparison.gate != GateOutcome::kNotAsked &&
      (options.out != "-" || options.format == "json")) {
    write_to_stderr(gate_sentence(comparison) + '\n');
  }
  if (comparison.gate == GateOutcome::kFailed) return kExitSlower;
  return comparison.gate == GateOutcome::kNothingCompared ? kExitNotMeasured : kExitOk;
}

}  // namespace glclbench
