#include "bench/examples/examples.hpp"

#include <fmt/format.h>

#include <array>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {

// The build generates it.
std::string_view example_text(std::string_view name);

namespace {

constexpr auto kExampleFiles = std::to_array<std::string_view>({GLCLBENCH_EXAMPLE_FILES});

std::string_view example_name(std::string_view file) { return file.substr(0, file.rfind('.')); }

// A file's first line is "// NAME: what it shows".
std::string example_list() {
  std::string list;
  for (const std::string_view file : kExampleFiles) {
    const std::string_view text = example_text(file);
    const std::string_view line = text.substr(0, text.find('\n'));
    list += fmt::format("{:<17}{}\n", example_name(file), line.substr(line.find(": ") + 2));
  }
  return list + "\nTo save one: glclbench example shared-image > shared-image.cpp\n";
}

std::string_view example_source(const std::string& name) {
  for (const std::string_view file : kExampleFiles) {
    if (name == file || name == example_name(file)) return example_text(file);
  }
  throw BadInput(fmt::format("there is no example '{}'; accepted: {}", printable(name),
                             joined(transformed(kExampleFiles, example_name), ", ")));
}

}  // namespace

bool has_example(std::string_view strategy) {
  return contains(kExampleFiles, fmt::format("{}.cpp", strategy));
}

int run_example(const std::string& name) {
  write_output("-", name.empty() ? example_list() : std::string(example_source(name)));
  return kExitOk;
}

}  // namespace glclbench
