// `glclbench doctor --explain`: finds the error in what a user typed or pasted.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <iterator>
#include <sstream>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/doctor/printing.hpp"
#include "bench/measuring/options/names.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

constexpr Advice kSegfault{
    "The driver followed a pointer that nobody had checked. NVIDIA's does so in "
    "clCreateFromGLTexture if the CL context was made without the GL context's properties. Intel's "
    "does if the GL context is another maker's, or libOpenGL is not linked. An extension's "
    "function may also be null. For a crash after main has returned, see `--explain crash`.",
    "Make the GL context current, create the CL context with its properties on the same GPU, and "
    "check every result and function pointer. Run `glclbench doctor` to rule out the driver.",
    "shared-image"};
constexpr Advice kCrashAtExit{
    "A shared CL object outlived its GL object or the GL context, often because a static "
    "destructor released it after the driver was unloaded. For an earlier crash, see `--explain "
    "segfault`.",
    "Before main returns, release the CL images, then the GL textures, the queue, the CL context, "
    "and last the GL context.",
    "shared-image"};
constexpr Advice kBlack{
    "The kernel ran before GL had drawn, or on an object that was not acquired. Or the texture was "
    "given new storage by glTexImage2D after it was shared, the kernel reads another layer or "
    "level than the one drawn, or its read function does not fit the format.",
    "Allocate once with glTexStorage2D, and share after that. In each frame call glFinish, "
    "acquire, run the kernel, release and clFinish. Read GL_RGBA8 with read_imagef, not "
    "read_imageui. Check every call's result, and run `glclbench doctor` to rule out the driver.",
    "shared-image"};

struct Symptom {
  std::array<std::string_view, 4> words;
  std::string_view title;
  Advice advice;
};
constexpr auto kSymptoms = std::to_array<Symptom>({
    {{"segfault", "segmentation", "sigsegv", "0xc0000005"}, "A crash in a call", kSegfault},
    {{"crash", "exit", "crash-at-exit"}, "A crash at exit", kCrashAtExit},
    {{"black", "zeros"}, "Black: nothing arrives, and no call fails", kBlack},
});

// In lower case. A hyphen stays in its word, so that a date or a version holds no error code.
std::vector<std::string> words_in(const std::string& line) {
  std::string spaced = lower_case(line);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '-'; }, ' ');
  std::istringstream stream(spaced);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string as_error_name(const std::string& word) {
  const std::string name = upper_case(word);
  return name.starts_with("CL_") ? name : "CL_" + name;
}

std::optional<int> number_in(const std::string& word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  const bool whole = error == std::errc() && end == word.data() + word.size();
  return whole ? std::optional(number) : std::nullopt;
}

// A name, with or without its CL_, says more than a number. Among other words, CL_SUCCESS is what
// was expected, and a number without a sign may be a line's.
std::optional<int> code_in(const std::vector<std::string>& words) {
  const bool alone = words.size() == 1;
  for (const std::string& word : words) {
    const ClError* named = entry_named(cl_errors(), as_error_name(word));
    if (named != nullptr && (alone || named->code != 0)) return named->code;
  }
  for (const std::string& word : words) {
    const std::optional<int> number = number_in(word);
    if (!number || (!alone && *number >= 0)) continue;
    const int code = *number > 0 ? -*number : *number;
    if (cl_error_name(code) || cl_error_advice(code)) return code;
  }
  return std::nullopt;
}

}  // namespace

Explanation explain(const std::string& typed) {
  const std::vector<std::string> words = words_in(typed);
  if (const std::optional<int> code = code_in(words)) {
    return {code, std::string(cl_error_name(*code).value_or("A vendor's own error")),
            cl_error_advice(*code).value_or(
                Advice{"This code has no cause that is particular to GL sharing.",
                       "See the errors of the call that gave it in the OpenCL specification."})};
  }
  for (const Symptom& symptom : kSymptoms) {
    if (std::ranges::find_first_of(words, symptom.words) == words.end()) continue;
    return {std::nullopt, std::string(symptom.title), symptom.advice};
  }
  throw BadInput(
      fmt::format("--explain: {} is no OpenCL error{}; give a number such as -34, a name such as "
                  "CL_INVALID_CONTEXT, a line that holds one, segfault, crash or black",
                  as_typed(typed), suggestion(as_error_name(typed), names_in(cl_errors()))));
}

}  // namespace glclbench
