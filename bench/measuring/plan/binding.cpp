#include "bench/measuring/plan/binding.hpp"

#include <fmt/format.h>

#include <span>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "gpu/errors.hpp"

namespace glclbench {
namespace {

using enum Parameter::Kind;
using enum Parameter::Role;

// What --arg takes for it; empty if nothing can fill it.
std::string accepted_for(const Parameter& parameter) {
  switch (parameter.kind) {
    case kImage:
      return parameter.writable ? "output" : "frame, reference or output";
    case kGlobal:
      return "frame, reference, output, or a size such as 4KB";
    case kConstant:
    case kLocal:
      return "a size such as 4KB";
    case kValue:
      return parameter.number.components == 1
                 ? "a number, width or height"
                 : fmt::format("a number, width or height, or {} of those with : between them",
                               parameter.number.components);
    default:
      return "";
  }
}

// False if the value does not suit the parameter.
bool assign(Parameter& parameter, const std::string& value) {
  const bool memory = parameter.kind == kGlobal || parameter.image();
  if (value == "output" && memory) {
    parameter.role = kOutput;
  } else if (value == "frame" || value == "reference") {
    if (!memory || (parameter.image() && parameter.writable)) return false;
    parameter.role = value == "frame" ? kFrame : kReference;
  } else if (parameter.kind == kValue) {
    parameter.values = parts_of(value, ':');
    return parameter.values.size() == 1 ||
           std::ssize(parameter.values) == parameter.number.components;
  } else {
    const std::optional<std::uint64_t> bytes = bytes_in(value);
    if (!bytes || !contains(std::array{kGlobal, kConstant, kLocal}, parameter.kind)) return false;
    parameter.bytes = *bytes;
    if (parameter.kind != kLocal) parameter.role = kOwn;
  }
  return true;
}

bool is_filled(const Parameter& parameter) {
  return parameter.role != kPlain || parameter.bytes > 0 || !parameter.values.empty() ||
         parameter.kind == kSampler;
}

void fill_by_name(Parameter& parameter, const Assignments& arguments) {
  const std::string& name = parameter.name;
  const auto given = arguments.find(name);
  if (given == arguments.end()) {
    const Names names =
        parameter.kind == kValue ? Names{"width", "height"} : Names{"frame", "reference", "output"};
    if (contains(names, name)) assign(parameter, name);
    return;
  }
  if (!assign(parameter, given->second)) {
    const std::string accepted = accepted_for(parameter);
    throw BadInput(fmt::format("--arg {}: `{} {}` cannot be {}; {}", name, parameter.type, name,
                               as_typed(given->second),
                               accepted.empty() ? "leave it out" : "it takes " + accepted));
  }
  try {
    if (parameter.kind == kValue) number_argument(parameter, {1, 1});
  } catch (const Unsupported& refusal) {
    throw BadInput(refusal.what());
  }
}

// Whether a later kernel reads that image, and it or one after it writes another output.
bool is_intermediate(const Parameter& image, std::span<const Launch> later) {
  bool read = false;
  for (const Launch& launch : later) {
    for (const Parameter& other : launch.parameters)
      read |= other.image() && !other.writable && other.name == image.name;
    for (const Parameter& other : launch.parameters) {
      const bool output = other.writable && (other.image() || other.role == kOutput);
      if (read && output && other.name != image.name) return true;
    }
  }
  return false;
}

// Many kernels have their output first. Then the frame is the first parameter that can be.
void place_frame(Program& program) {
  std::vector<Parameter>& first = program.launches.front().parameters;
  if (std::ranges::count(first, kFrame, &Parameter::role) > 0) return;
  for (Parameter& parameter : first) {
    if (!is_filled(parameter)) assign(parameter, "frame");
    if (!program.parameters(kFrame).empty()) return;
  }
}

void fill_by_place(Program& program) {
  std::map<std::string, Parameter> earlier;
  for (std::size_t index = 0; index < program.launches.size(); ++index) {
    for (Parameter& parameter : program.launches[index].parameters) {
      const bool memory = parameter.kind == kGlobal || parameter.image();
      const auto known = earlier.find(parameter.name);
      if (!is_filled(parameter) && parameter.image() && parameter.writable) {
        const bool own = is_intermediate(parameter, std::span(program.launches).subspan(index + 1));
        parameter.role = own ? kOwn : kOutput;
      } else if (!is_filled(parameter) && memory && known != earlier.end()) {
        parameter.role = known->second.role;
      } else if (!is_filled(parameter) && parameter.kind == kGlobal) {
        parameter.role = kOwn;
      }
      if (parameter.role != kPlain) earlier[parameter.name] = parameter;
    }
  }
}

void require_filled(const Program& program) {
  Names missing;
  for (const Launch& launch : program.launches) {
    for (const Parameter& parameter : launch.parameters) {
      if (is_filled(parameter)) continue;
      if (parameter.kind == kOther) {
        throw BadInput(fmt::format(
            "nothing can fill `{} {}` of {}; a kernel can take an image2d_t, a pointer, a "
            "sampler_t, a number or a vector",
            parameter.type, parameter.name, launch.kernel));
      }
      add_once(missing, fmt::format("`{} {}`: add --arg {}= and {}", parameter.type, parameter.name,
                                    parameter.name, accepted_for(parameter)));
    }
  }
  if (!missing.empty()) throw BadInput("nothing fills " + joined(missing, "; nor "));
  if (program.parameters(kFrame).empty())
    throw BadInput("no kernel takes the frame; name an image or a pointer with --arg NAME=frame");
}

// Only the frame and the reference, which come from outside, can have two forms.
void require_one_form(const Program& program) {
  std::map<std::string, Parameter> first;
  for (const Launch& launch : program.launches) {
    std::map<bool, std::string> output_images;  // by whether they are written
    for (const Parameter& parameter : launch.parameters) {
      if (parameter.role != kOutput && parameter.role != kOwn) continue;
      const Parameter& other =
          first.try_emplace(parameter.role == kOutput ? "" : parameter.name, parameter)
              .first->second;
      if (other.image() != parameter.image()) {
        throw BadInput(fmt::format(
            "`{} {}` and `{} {}` would be one object, both an image and a buffer; give the pointer "
            "a buffer of its own, with a name of its own or --arg NAME=SIZE",
            other.type, other.name, parameter.type, parameter.name));
      }
      if (parameter.role == kOutput && parameter.image())
        output_images[parameter.writable] = parameter.name;
    }
    if (output_images.size() < 2) continue;
    throw BadInput(fmt::format(
        "{} would read the output as {} while it writes it as {}; write --arg {}=frame",
        launch.kernel, output_images[false], output_images[true], output_images[false]));
  }
}

void set_grid(Launch& launch, const Assignments& grids) {
  Extent required = launch.local;
  while (required.size() > 1 && required.back() == 1) required.pop_back();
  const auto given = grids.find(launch.kernel);
  Grid grid = given == grids.end() ? Grid() : parse_grid(given->second);
  const std::size_t dimensions =
      std::max(required.size(), given == grids.end() ? 2 : grid.global.size());
  for (Extent* extent : {&required, &grid.global, &grid.local}) {
    if (!extent->empty()) extent->resize(dimensions, 1);
  }
  launch.global = grid.global;
  launch.local = required.empty() ? grid.local : required;
  Extent whole = launch.global;
  for (std::size_t i = 0; i < whole.size() && !launch.local.empty(); ++i)
    whole[i] = (whole[i] + launch.local[i] - 1) / launch.local[i] * launch.local[i];
  const bool contradicts = !grid.local.empty() && grid.local != launch.local;
  if (!contradicts && whole == launch.global) return;
  throw BadInput(fmt::format(
      "--grid {0}: {1}; write --grid {0}={2}/{3}", launch.kernel,
      contradicts ? "that is not the kernel's reqd_work_group_size"
                  : fmt::format("{} is no whole number of work-groups", extent_text(launch.global)),
      extent_text(whole), extent_text(launch.local)));
}

void require_known(const Assignments& given, const Names& known, std::string_view option,
                   std::string_view what) {
  for (const auto& [name, value] : given) {
    if (contains(known, name)) continue;
    throw BadInput(fmt::format("{}: the file has no {} {}{}; it has: {}", option, what,
                               as_typed(name), suggestion(name, known), joined(known, ", ")));
  }
}

std::string filling_text(const Parameter& parameter) {
  const std::string size =
      parameter.bytes > 0 ? fmt::format("{} bytes", parameter.bytes) : "the frame's bytes";
  if (parameter.role == kFrame) return "the frame";
  if (parameter.role == kReference) return "the reference";
  if (parameter.role == kOutput) return "the output";
  if (parameter.image()) return "an image of the frame's size and format, between the kernels";
  if (parameter.role == kOwn) return fmt::format("a buffer of {}, zeroed for each frame", size);
  if (parameter.kind == kLocal) return size + " of local memory";
  if (parameter.kind == kSampler) return "pixel coordinates, clamped to the edge, nearest";
  return joined(transformed(parameter.values,
                            [](const std::string& value) {
                              const bool named = value == "width" || value == "height";
                              return named ? "the frame's " + value : value;
                            }),
                ", ");
}

}  // namespace

Program bind_program(Program declared, const Assignments& arguments, const Assignments& grids) {
  Names kernels, parameters;
  for (const Launch& launch : declared.launches) {
    kernels.push_back(launch.kernel);
    for (const Parameter& parameter : launch.parameters) add_once(parameters, parameter.name);
  }
  require_known(arguments, parameters, "--arg", "parameter");
  require_known(grids, kernels, "--grid", "kernel");
  for (Launch& launch : declared.launches) {
    set_grid(launch, grids);
    for (Parameter& parameter : launch.parameters) fill_by_name(parameter, arguments);
  }
  place_frame(declared);
  fill_by_place(declared);
  require_filled(declared);
  require_one_form(declared);
  return declared;
}

std::vector<std::string> program_lines(const Program& program) {
  const auto declaration = [](const Parameter& of) { return of.type + " " + of.name; };
  std::size_t width = 0;
  for (const Launch& launch : program.launches) {
    for (const Parameter& parameter : launch.parameters)
      width = std::max(width, declaration(parameter).size());
  }
  std::vector<std::string> lines;
  for (const Launch& launch : program.launches) {
    lines.push_back(fmt::format(
        "  {}: {}, in groups {}", launch.kernel,
        launch.global.empty() ? "a work-item for each pixel"
                              : extent_text(launch.global) + " work-items",
        launch.local.empty() ? "that the driver chooses" : "of " + extent_text(launch.local)));
    for (const Parameter& parameter : launch.parameters) {
      lines.push_back(
          fmt::format("    {:<{}}  {}", declaration(parameter), width, filling_text(parameter)));
    }
  }
  const Parameter result = program.result();
  lines.push_back(fmt::format("  The answer is the sum of the {} of {}.",
                              result.image() ? "stored values" : "bytes", result.name));
  return lines;
}

}  // namespace glclbench
