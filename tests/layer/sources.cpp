// What compilers do differently with a program's text.
#include <algorithm>
#include <sstream>
#include <vector>

#include "tests/layer/calls.hpp"
#include "tests/layer/hooks.hpp"

namespace glclbench::layer {
namespace {

cl_program create_program(cl_context context, cl_uint count, const char** texts,
                          const size_t* lengths, cl_int* error_out) {
  if (!state().options.no_line)
    return next().clCreateProgramWithSource(context, count, texts, lengths, error_out);
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    const bool measured = lengths != nullptr && lengths[i] > 0;
    source.append(texts[i], measured ? lengths[i] : std::strlen(texts[i]));
  }
  for (std::size_t at = 0; (at = source.find("#line ", at)) != std::string::npos;)
    source.erase(at, source.find('\n', at) - at);
  const char* text = source.c_str();
  return next().clCreateProgramWithSource(context, 1, &text, nullptr, error_out);
}

cl_int program_info(cl_program program, cl_program_info name, size_t capacity, void* out,
                    size_t* size) {
  if (name != CL_PROGRAM_KERNEL_NAMES || !state().options.sorted_kernels)
    return next().clGetProgramInfo(program, name, capacity, out, size);
  std::istringstream list(text_info(next().clGetProgramInfo, program, name));
  std::vector<std::string> names;
  for (std::string one; std::getline(list, one, ';');) names.push_back(one);
  std::sort(names.begin(), names.end());
  std::string sorted;
  for (const std::string& one : names) sorted += (sorted.empty() ? "" : ";") + one;
  return Reply{capacity, out, size}.text(sorted);
}

}  // namespace

void hook_sources(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_program;
  table.clGetProgramInfo = program_info;
}

}  // namespace glclbench::layer
