#include "bench/measuring/worker/kernel_signatures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "bench/measuring/worker/compiler_log.hpp"
#include "gpu/errors.hpp"
#include "strategies/support/consumer.hpp"

namespace glclbench {
namespace {

struct Examination {
  ClContext& cl;
  const Job& job;
  Heartbeat& heartbeat;
  std::map<std::string, NumberType> typedefs;  // those met so far
};

struct Build {
  cl::Program program;  // none if it failed
  std::string log;
};

Build build(Examination& of, const std::string& source, const char* more = "") {
  // A program from a driver's cache may come without its log, or without its parameters' names.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const cl::Program program(of.cl.context(), fmt::format("{}\n// {}\n", source, now));
  const std::string options = fmt::format("-cl-kernel-arg-info {}{}", more, of.job.kernel_options);
  const cl_int code = clBuildProgram(program(), 0, nullptr, options.c_str(), nullptr, nullptr);
  of.heartbeat.beat();
  if (code != CL_SUCCESS && code != CL_BUILD_PROGRAM_FAILURE && code != CL_INVALID_BUILD_OPTIONS)
    throw cl::Error(code, "clBuildProgram");
  std::string log = log_for_user(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(of.cl.device()), source,
                                 of.job.kernel_source);
  if (code == CL_INVALID_BUILD_OPTIONS)
    log += fmt::format("\nthe compiler refuses --kernel-options {}", of.job.kernel_options);
  return {code == CL_SUCCESS ? program : cl::Program(), log};
}

// Some drivers, such as rusticl, keep no log of a build that succeeds. They tell their warnings
// only as errors.
Build build_with_warnings(Examination& of, const std::string& source) {
  Build strict = build(of, source, "-Werror ");
  if (strict.program() != nullptr) return strict;
  Build lenient = build(of, source);
  if (lenient.program() != nullptr && lenient.log.find(kUserPlace) == std::string::npos)
    lenient.log = as_warnings(strict.log);
  return lenient;
}

Build build_as_process(Examination& of) {
  return build_with_warnings(
      of, process_source({.job = of.job, .rows = {0, of.job.size.height}, .cl = &of.cl},
                         work_item_warnings()));
}

std::vector<std::string> kernel_names(const cl::Program& program) {
  std::vector<std::string> names;
  if (program() == nullptr || program.getInfo<CL_PROGRAM_NUM_KERNELS>() == 0) return names;
  std::istringstream list(program.getInfo<CL_PROGRAM_KERNEL_NAMES>());
  for (std::string name; std::getline(list, name, ';');) names.push_back(name);
  return names;
}

// Where `void NAME (` stands in the text.
std::size_t place_in_text(const std::string& name, const std::string& text) {
  constexpr std::string_view kSpace = " \t\r\n";
  for (std::size_t at = 0; (at = text.find(name, at + 1)) != std::string::npos;) {
    const std::size_t before = text.find_last_not_of(kSpace, at - 1) + 1;
    const std::size_t after = text.find_first_not_of(kSpace, at + name.size());
    if (std::string_view(text).substr(0, before).ends_with("void") && after < text.size() &&
        text[after] == '(')
      return at;
  }
  return text.find(name);
}

// A driver may list kernels in any order. So the preprocessor numbers their names in a further
// build. That fails if one kernel calls another, and then their places in the text decide.
void sort_as_in_file(std::vector<std::string>& names, Examination& of) {
  if (names.size() < 2) return;
  std::string source =
      "#define GLCL_JOINED(name, number) glcl_##number##_##name\n"
      "#define GLCL_NUMBERED(name, number) GLCL_JOINED(name, number)\n";
  for (const std::string& name : names)
    source += fmt::format("#define {0}(...) GLCL_NUMBERED({0}, __COUNTER__)(__VA_ARGS__)\n", name);
  source.append(kUserLines).append(of.job.kernel_source);
  std::map<std::string, std::size_t> places;
  for (const std::string& numbered : kernel_names(build(of, source).program)) {
    if (!numbered.starts_with("glcl_")) continue;
    std::size_t digits = 0;
    const std::size_t number = std::stoul(numbered.substr(5), &digits);
    places[numbered.substr(6 + digits)] = number;
  }
  if (places.size() != names.size()) {
    for (const std::string& name : names) places[name] = place_in_text(name, of.job.kernel_source);
  }
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return places[name]; });
}

NumberType built_in_number(std::string_view type) {
  constexpr auto kScalars = std::to_array<std::pair<std::string_view, int>>({{"char", 1},
                                                                             {"short", 2},
                                                                             {"int", 4},
                                                                             {"long", 8},
                                                                             {"half", 2},
                                                                             {"float", 4},
                                                                             {"double", 8}});
  const bool negatives = !type.starts_with('u');
  type.remove_prefix(negatives ? 0 : 1);
  for (const auto& [name, bytes] : kScalars) {
    const bool floats = name == "half" || name == "float" || name == "double";
    for (const int components : {1, 2, 3, 4, 8, 16}) {
      if (type == (components == 1 ? std::string(name) : fmt::format("{}{}", name, components)))
        return {bytes, components, floats, negatives};
    }
  }
  return {};
}

// A driver reports a typedef by its own name, so a kernel has to tell what it stands for.
NumberType probed_number(const std::string& type, Examination& of) {
  const Build probe = build(of, fmt::format("{0}{1}kernel void glcl_type(global int* facts) {{\n"
                                            "  facts[0] = sizeof({2});\n"
                                            "  facts[1] = ({2})0.5f != ({2})0;\n"
                                            "  facts[2] = ({2})-1 < ({2})0;\n}}",
                                            kUserLines, of.job.kernel_source, type));
  if (probe.program() == nullptr) return {};
  std::array<cl_int, 3> facts{};
  const cl::Buffer buffer = of.cl.buffer(CL_MEM_WRITE_ONLY, sizeof facts);
  cl::Kernel kernel(probe.program, "glcl_type");
  kernel.setArg(0, buffer);
  of.cl.queue().enqueueNDRangeKernel(kernel, cl::NullRange, 1);
  of.cl.queue().enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof facts, facts.data());
  return {facts[0], 1, facts[1] != 0, facts[2] != 0};
}

NumberType number_type(const std::string& type, Examination& of) {
  if (const NumberType known = built_in_number(type); known.bytes > 0) return known;
  if (!of.typedefs.contains(type)) of.typedefs[type] = probed_number(type, of);
  return of.typedefs[type];
}

Parameter parameter_of(const cl::Kernel& kernel, cl_uint index, Examination& of) {
  Parameter parameter{kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index),
                      kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)};
  const std::string& type = parameter.type;
  const auto has = [&](std::string_view part) { return type.find(part) != std::string::npos; };
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  const auto access = kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index);
  const bool named_image = has("image1d_") || has("image2d_") || has("image3d_");
  const bool global = space == CL_KERNEL_ARG_ADDRESS_GLOBAL;
  if (!has("*") && (named_image || (global && access != CL_KERNEL_ARG_ACCESS_NONE))) {
    if (has("image2d_t") || !named_image) parameter.kind = Parameter::kImage;
    parameter.writable =
        access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY || access == CL_KERNEL_ARG_ACCESS_READ_WRITE;
  } else if (has("sampler_t")) {
    parameter.kind = Parameter::kSampler;
  } else if (global) {
    parameter.kind = Parameter::kGlobal;
    parameter.writable =
        (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST) == 0;
  } else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    parameter.kind =
        space == CL_KERNEL_ARG_ADDRESS_LOCAL ? Parameter::kLocal : Parameter::kConstant;
  } else {
    parameter.number = number_type(type, of);
    if (parameter.number.bytes > 0) parameter.kind = Parameter::kValue;
  }
  return parameter;
}

Launch launch_of(const cl::Program& program, const std::string& name, Examination& of) {
  const cl::Kernel kernel(program, name.c_str());
  Launch launch{name};
  for (cl_uint index = 0; index < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++index)
    launch.parameters.push_back(parameter_of(kernel, index, of));
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(of.cl.device());
  if (required[0] > 0) launch.local.assign(required.begin(), required.end());
  return launch;
}

}  // namespace

// The compiler decides the form. The words of the text only say whose mistakes to show.
ExaminedKernel examine_kernel(ClContext& cl, const Job& job, Heartbeat& heartbeat) {
  Examination of{cl, job, heartbeat};
  const auto mentions = [&](std::string_view word) {
    return job.kernel_source.find(word) != std::string::npos;
  };
  const Build process = mentions("process") ? build_as_process(of) : Build();
  if (process.program() != nullptr) return {{}, process.log};
  const Build whole = build_with_warnings(of, std::string(kUserLines) + job.kernel_source);
  std::vector<std::string> names = kernel_names(whole.program);
  if (names.empty()) {
    const bool meant_process = mentions("process") && mentions("FRAME") && !mentions("__kernel") &&
                               !mentions("kernel void");
    if (meant_process) throw Unsupported(process.log + '\n', Cause::kBadKernel);
    const bool neither = whole.program() != nullptr || mentions("(FRAME ");
    throw Unsupported(neither ? "" : whole.log + '\n', Cause::kBadKernel);
  }
  sort_as_in_file(names, of);
  ExaminedKernel examined{{}, whole.log};
  for (const std::string& name : names)
    examined.program.launches.push_back(launch_of(whole.program, name, of));
  return examined;
}

}  // namespace glclbench
