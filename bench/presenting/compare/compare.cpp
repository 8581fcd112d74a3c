// `glclbench compare`.
#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/compare/formats.hpp"

namespace glclbench {

int run_compare(const CompareOptions& options) {
  const std::vector<NamedResults> files = read_inputs(options);
  if (files.size() < 2) throw BadInput("compare needs two result files or more");
  std::optional<Gate> gate;
  if (options.fail_slower_percent || options.strict) {
    gate = {options.fail_slower_percent.value_or(Gate().percent), options.strict};
  }
  // Tests need a rule to pass by, though only a gate that was asked for sets the exit code.
  const bool junit = options.format == "junit";
  const Comparison comparison = compare_files(files, junit ? gate.value_or(Gate()) : gate);
  SheetStyle style = is_stdout(options.out) ? style_for(Stream::kOutput) : SheetStyle{};
  if (options.format == "markdown") style = {.markdown = true};
  write_output(options.out, junit                      ? comparison_junit(comparison)
                            : options.format == "json" ? comparison_json(comparison)
                                                       : comparison_text(comparison, style));
  if (!gate || !comparison.gate) return kExitOk;
  // A log should say why the command failed even when the comparison went elsewhere.
  if (options.out != "-" || options.format == "json" || junit)
    write_to_stderr(comparison.gate->message() + '\n');
  if (comparison.gate->outcome == GateResult::kFailed) return kExitSlower;
  return comparison.gate->outcome == GateResult::kPassed ? kExitOk : kExitNotMeasured;
}

}  // namespace glclbench
