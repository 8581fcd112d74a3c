#include "bench/measuring/run/user_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "platform/sha256.hpp"

namespace glclbench {
namespace {

// What stands for a file in a case.
std::string identity_of(const InputRecord& file) { return file.sha256.substr(0, 16); }

std::string sha256_of(const std::string& bytes) {
  Sha256 hash;
  hash.add(bytes.data(), bytes.size());
  return fmt::format("{:02x}", fmt::join(hash.digest(), ""));
}

}  // namespace

UserFiles::UserFiles(const RunOptions& options) {
  if (!options.input.empty()) {
    pair = load_image_pair(options.input, options.reference);
    records = pair->records;
    base.input = joined(transformed(records, identity_of), "-");
    base.format = pair->input.format.name;
    base.width = pair->input.size.width;
    base.height = pair->input.size.height;
  }
  if (options.kernel.empty()) return;
  kernel = KernelSource(options.kernel, options.compiler.folders);
  kernel_options = options.compiler.text;
  std::vector<std::string> parts = {kernel_options, to_text(options.arguments),
                                    to_text(options.grids)};
  for (const auto& [path, bytes] : kernel.files()) {
    const bool header = &path != &kernel.files().front().path;
    records.push_back({header ? "header" : "kernel", base_name(path), sha256_of(bytes)});
    parts.push_back(records.back().sha256);
    for (const std::string& output :
         {options.out, options.benchmark.out, options.save_diff, options.save_output})
      refuse_overwrite(output, path);
  }
  // A file alone is known by its own hash, which earlier runs have too.
  const std::string all = joined(parts, "\n");
  const bool alone = trimmed(all) == records.back().sha256;
  base.kernel = identity_of(alone ? records.back() : InputRecord{.sha256 = sha256_of(all)});
}

Task UserFiles::completed(Task task) const {
  if (!task.kernel) return task;
  task.kernel_source = kernel.text();
  task.kernel_options = kernel_options;
  return task;
}

std::vector<const Image*> UserFiles::images() const {
  if (!pair) return {};
  return {&pair->input, &pair->reference};
}

std::vector<std::string> UserFiles::warnings(const Plan& plan) const {
  std::vector<std::string> found;
  if (!pair) return found;
  const Format halves = format_named("rgba16f");
  const bool narrowed = pair->input.format.floats && pair->input.format != halves &&
                        std::ranges::any_of(plan.cases, [&](const PlannedCase& planned) {
                          return planned.record.format == halves.name;
                        });
  for (std::size_t index = 0; index < pair->records.size(); ++index) {
    const auto warn = [&](std::size_t count, std::string_view what) {
      if (count == 0) return;
      found.push_back(fmt::format(
          "{}: {} {} {}. A difference that is not finite counts as a change, but is left out of "
          "sums and maxima",
          pair->records[index].name, count, count == 1 ? "value is" : "values are", what));
    };
    const Image& image = *images()[index];
    const std::size_t stored = count_not_finite(image);
    warn(stored, "not finite (NaN or infinite)");
    if (narrowed) {
      warn(count_not_finite(converted(image, halves)) - stored,
           "not finite as rgba16f, which ends at 65504");
    }
  }
  return found;
}

}  // namespace glclbench
