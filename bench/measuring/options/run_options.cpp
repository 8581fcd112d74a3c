// The options of `glclbench run`, but for Google Benchmark's.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <set>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/presets.hpp"
#include "bench/measuring/options/syntax.hpp"
#include "bench/measuring/options/values.hpp"
#include "bench/results/axes.hpp"

namespace glclbench {
namespace {

Names parse_devices(const std::string& text) {
  Names devices;
  std::set<std::string> seen;
  for (const std::string& item : split_list(text)) {
    const std::string key = lower_case(item);
    if (seen.insert(key).second) devices.push_back(key == "all" ? key : item);
  }
  return devices;
}

// One of two kinds, or both. None for auto.
Names parse_either(const std::string& text, const Names& kinds) {
  const Names names = parse_names(text, kinds, {"both", "auto"});
  if (names == Names{"auto"}) return {};
  if (contains(names, "auto")) {
    throw BadInput("give auto alone, or " + joined(kinds, ", ") + " or both");
  }
  return contains(names, "both") ? kinds : names;
}

Names parse_contexts(const std::string& text) { return parse_either(text, {"glfw", "egl"}); }
Names parse_apis(const std::string& text) { return parse_either(text, {"gl", "gles"}); }

double parse_timeout(const std::string& text) {
  const double seconds = parse_seconds(text);
  if (seconds <= 0) throw BadInput(as_typed(text) + " leaves no time; give more than 0 seconds");
  return seconds;
}

Names names_on(const Axis& axis, const Vocabulary& vocabulary) {
  if (axis.is(&Case::strategy)) return vocabulary.strategies;
  if (axis.is(&Case::workload)) return vocabulary.workloads;
  return axis.is(&Case::format) ? names_in(kFormats) : axis.choices;
}

// Each value as axis_text() spells it.
Names parse_axis(const Axis& axis, const Names& names, const std::string& text) {
  if (axis.is(&Case::format)) return parse_formats(text);
  if (axis.is(&Case::workload)) return parse_names(text, names, {kUserWorkload});
  if (axis.is(&Case::threshold)) return {fmt::format("{}", parse_amount(text))};
  if (axis.is(&Case::mode)) return parse_names(text, {"latency", "throughput"}, {"paced"});
  if (axis.is(&Case::fps)) {
    return transformed(parse_rates(text), [](double rate) { return fmt::format("{}", rate); });
  }
  if (!names.empty()) return parse_names(text, names);
  if (axis.is_time()) return transformed(parse_frame_times_us(text), time_text);
  return transformed(parse_counts(text, axis.most),
                     [](int count) { return std::to_string(count); });
}

void add_axis_option(CLI::App& command, const Axis& axis, RunOptions& run, const Names& names) {
  const std::string option(axis.option);
  std::string help(axis.help);
  if (!names.empty()) help += fmt::format(": {}", fmt::join(names, ", "));
  if (axis.most > 0) help += fmt::format("; 1 to {}", axis.most);
  add_value(command, "--" + option, axis.is(&Case::threshold) ? "NUMBER" : "LIST", help,
            [&run, &axis, option, names](const std::string& text) {
              run.axes[option] = parse_axis(axis, names, text);
            });
}

void add_case_options(CLI::App& command, RunOptions& run, const Vocabulary& vocabulary) {
  command.option_defaults()->group("What to measure");
  const Names presets = names_in(all_presets());
  add_value(command, "--preset", "NAME",
            fmt::format("{}; other options override it", fmt::join(presets, ", ")),
            [&run, presets](const std::string& text) { run.preset = parse_name(text, presets); });
  CLI::Option* size = add_value(command, "--size", "LIST",
                                "512, 1920x1080, 720p, 1080p, 1440p, 4k, 8k, 256..4096 (doubling)",
                                stored_in(run.sizes, parse_sizes));
  for (const Axis& axis : all_axes()) {
    if (!axis.help.empty()) add_axis_option(command, axis, run, names_on(axis, vocabulary));
  }
  add_value(command, "--seed", "NUMBER", "chooses the generated frames (default 1)",
            [&run](const std::string& text) {
              run.seed = parse_whole(text, 0, std::numeric_limits<std::uint32_t>::max());
            });
  CLI::Option* input = add_text(command, "--input", "FILE",
                                "your own image as the frame, which sets the size: PNG, JPEG, BMP, "
                                "TGA, PPM, PGM, EXR or HDR",
                                run.input)
                           ->excludes(size);
  CLI::Option* reference =
      add_text(command, "--reference", "FILE", "the image to compare it with", run.reference)
          ->needs(input);
  add_text(command, "--save-diff", "FILE", "a PNG file for the difference of the two",
           run.save_diff)
      ->needs(reference);
}

void add_kernel_options(CLI::App& command, RunOptions& run) {
  command.option_defaults()->group("Your own kernel");
  CLI::Option* kernel =
      add_text(command, "--kernel", "FILE",
               "OpenCL C with your __kernels, or a function `process`; run as the workload `user`",
               run.kernel);
  const auto take_arguments = [&run](const std::string& text) {
    run.arguments = parse_assignments(text, "NAME=VALUE, such as radius=3 or bins=1KB");
  };
  const auto take_grids = [&run](const std::string& text) {
    run.grids = parse_assignments(text, "KERNEL=GLOBAL or KERNEL=GLOBAL/LOCAL, such as sum=256/64");
    for (const auto& [name, grid] : run.grids) parse_grid(grid);
  };
  for (CLI::Option* option :
       {add_value(command, "--arg", "LIST",
                  "NAME=VALUE fills a parameter; the value is frame, reference, output, width, "
                  "height, a number, or a buffer's size such as 4KB",
                  take_arguments),
        add_value(command, "--grid", "LIST",
                  "KERNEL=GLOBAL[/LOCAL] sets its work-items; for example sum=256/64 or "
                  "blur=480x272/16x16 (default one for each pixel)",
                  take_grids),
        add_value(command, "--kernel-options", "TEXT", "for the compiler; such as \"-DRADIUS=3\"",
                  stored_in(run.compiler, parse_compiler_options)),
        add_text(
            command, "--save-output", "FILE",
            "what the kernel made of the first frame; a picture if it ends in .png, else bytes",
            run.save_output)}) {
    option->needs(kernel);
  }
}

void add_device_options(CLI::App& command, RunOptions& run) {
  command.option_defaults()->group("Where");
  add_value(command, "--gl", "LIST",
            "GL devices: an index from `glclbench devices`, part of a name, or a UUID",
            stored_in(run.gl, parse_devices));
  add_value(command, "--cl", "LIST", "CL devices: an index, part of a name, or a UUID",
            stored_in(run.cl, parse_devices));
  add_value(command, "--context", "LIST", "glfw, egl, both, or auto (default)",
            stored_in(run.contexts, parse_contexts));
  add_value(command, "--api", "LIST",
            "gl (OpenGL 4.5), gles (OpenGL ES 3.1), both, or auto (default)",
            stored_in(run.apis, parse_apis));
  add_value(command, "--split", "LIST",
            "divide each frame's rows among CL devices by weight: 0:3,1:1, or auto",
            stored_in(run.split, parse_split));
}

void add_result_options(CLI::App& command, RunOptions& run, const Vocabulary& vocabulary) {
  command.option_defaults()->group("Results");
  add_text(command, "--out", "FILE",
           "the result file, - for standard output (default: a new one in results/)", run.out);
  add_text(command, "--resume", "FILE",
           "measure what an unfinished run had left, with its options, into its file", run.resume);
  add_brief(command, run.brief);
  add_text(command, "--label", "TEXT", "names this run in comparisons and charts", run.label);
  add_budget(command, run.budget_us);
  add_value(command, "--require", "LIST",
            "strategies that must be measured, or hardware; else exit 3",
            [&run, &vocabulary](const std::string& text) {
              run.require = parse_names(text, vocabulary.strategies, {"hardware"});
            });
  add_value(command, "--timeout", "SECONDS",
            "time without progress before a case is given up (default 30)",
            stored_in(run.timeout_s, parse_timeout));
}

// The user's kernel goes first, so that a mistake in it shows at once.
void complete_workloads(RunOptions& run) {
  if (run.kernel.empty() && !run.axes.contains("workload")) return;
  Names& workloads = run.axes["workload"];
  if (std::erase(workloads, kUserWorkload) > 0 && run.kernel.empty()) {
    throw BadInput("--workload user needs --kernel, the file with your kernel");
  }
  if (!run.kernel.empty()) workloads.insert(workloads.begin(), kUserWorkload);
}

// Without --mode, the options that only some modes take choose among those.
void complete_modes(RunOptions& run) {
  const AxisLists& preset = entry_named(all_presets(), run.preset)->parts.front().axes;
  const bool paced =
      run.axes.contains("fps") || contains(preset, AxisLists::value_type{"mode", {"paced"}});
  Names modes;
  if (run.axes.contains("batch") || (run.axes.contains("render-time") && !paced)) {
    modes.emplace_back("throughput");
  }
  if (paced && (run.axes.contains("fps") || !modes.empty())) modes.emplace_back("paced");
  if (!modes.empty()) run.axes.try_emplace("mode", modes);
}

// `all` stands for every batch that fits.
void check_batches(const RunOptions& run) {
  const auto batches = run.axes.find("batch");
  if (batches == run.axes.end() || std::ssize(batches->second) == axis_of(&Case::batch).most)
    return;
  const auto largest = [](const Names& counts) {
    return std::ranges::max(
        transformed(counts, [](const std::string& text) { return std::stoi(text); }));
  };
  const int batch = largest(batches->second), depth = largest(run.axes.at("depth"));
  if (batch <= depth) return;
  throw BadInput(fmt::format("--batch {0} is more than the {1} frames in flight; add --depth {0}",
                             batch, depth));
}

}  // namespace

void add_run_options(CLI::App& command, RunOptions& run, const Vocabulary& vocabulary) {
  add_case_options(command, run, vocabulary);
  add_kernel_options(command, run);
  add_device_options(command, run);
  add_result_options(command, run, vocabulary);
}

void complete_run_options(RunOptions& run) {
  if (!run.resume.empty() && !same_output(run.out, run.resume)) {
    throw BadInput(fmt::format("--resume writes into {}; leave out --out, or resume a copy",
                               as_typed(run.resume)));
  }
  complete_workloads(run);
  complete_modes(run);
  check_batches(run);
  const bool only_kernel = !run.kernel.empty() && run.axes.at("workload").size() == 1;
  if (!run.input.empty() && run.reference.empty() && !only_kernel) {
    throw BadInput("--input needs --reference, the image to compare it with");
  }
  if (run.save_diff.empty()) return;
  if (run.save_diff == run.out || run.save_diff == run.benchmark.out ||
      (run.save_diff == "-" && run.benchmark.format != "console")) {
    throw BadInput(fmt::format("--save-diff: the results go to {} too; choose another name",
                               as_typed(run.save_diff)));
  }
}

}  // namespace glclbench
