// `glclbench devices` and `glclbench doctor`.
#include <fmt/format.h>

#include <charconv>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "bench/measuring/doctor/printing.hpp"
#include "bench/measuring/options/names.hpp"
#include "bench/measuring/options/options.hpp"
#include "bench/version.hpp"
#include "gpu/errors.hpp"
#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

std::string as_error_name(const std::string& typed) {
  const std::string name = upper_case(typed);
  return name.starts_with("CL_") ? name : "CL_" + name;
}

// A number with or without its sign, or a name with or without its CL_, in any letter case.
std::optional<int> code_of(const std::string& typed) {
  int number = 0;
  const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
  if (error == std::errc() && end == typed.data() + typed.size())
    return number > 0 ? -number : number;
  const ClError* named = entry_named(cl_errors(), as_error_name(typed));
  return named != nullptr ? std::optional(named->code) : std::nullopt;
}

Explanation explain(const std::string& typed) {
  const std::string word = lower_case(typed);
  if (word == "crash" || word == "exit" || word == "crash-at-exit") {
    return {std::nullopt,
            "A crash at exit",
            {"A shared CL object outlived its GL object or the GL context, often because a static "
             "destructor released it after the driver was unloaded.",
             "Before main returns, release the CL images, then the GL textures, the queue, the CL "
             "context, and last the GL context.",
             "shared-image"}};
  }
  if (word == "black" || word == "zeros") {
    return {
        std::nullopt,
        "Black: nothing arrives, and no call fails",
        {"The kernel ran before GL had drawn, or on an object that was not acquired. Or the "
         "texture was given new storage by glTexImage2D after it was shared, the kernel reads "
         "another layer or level than the one drawn, or its read function does not fit the "
         "format.",
         "Allocate once with glTexStorage2D, and share after that. In each frame call glFinish, "
         "acquire, run the kernel, release and clFinish. Read GL_RGBA8 with read_imagef, not "
         "read_imageui. Check every call's result, and run `glclbench doctor` to rule out the "
         "driver.",
         "shared-image"}};
  }
  const std::optional<int> code = code_of(typed);
  const auto name = code ? cl_error_name(*code) : std::nullopt;
  const auto advice = code ? cl_error_advice(*code) : std::nullopt;
  if (!name && !advice) {
    throw BadInput(
        fmt::format("--explain: {} is no OpenCL error{}; give a number such as -34, a name such as "
                    "CL_INVALID_CONTEXT, crash or black",
                    as_typed(typed), suggestion(as_error_name(typed), names_in(cl_errors()))));
  }
  const Advice said = advice.value_or(
      Advice{"This code has no cause that is particular to GL sharing.",
             "See the errors of the call that gave it in the OpenCL specification."});
  return {code, std::string(name.value_or("A vendor's own error")), said};
}

}  // namespace

int run_devices(const DevicesOptions& options) {
  hold_interrupts();
  const Inventory inventory(RunOptions().timeout_s);
  if (interrupted()) return kExitInterrupted;
  const Examination unexamined{hints_for(inventory)};
  write_output("-", options.json ? findings_json(inventory, unexamined, false)
                                 : findings_text(inventory, unexamined));
  return kExitOk;
}

int run_doctor(const DoctorOptions& options) {
  if (options.explain) {
    const Explanation said = explain(*options.explain);
    write_output("-", options.json ? explanation_json(said) : explanation_text(said));
    return kExitOk;
  }
  hold_interrupts();
  Inventory inventory(kCompilePatienceSeconds);
  const Examination examination = examine(inventory);
  if (interrupted()) return kExitInterrupted;
  write_output("-", options.json ? findings_json(inventory, examination, true)
                                 : fmt::format("glclbench {} ({})\n\n", program_version(),
                                               program_commit()) +
                                       findings_text(inventory, examination));
  return kExitOk;
}

}  // namespace glclbench
