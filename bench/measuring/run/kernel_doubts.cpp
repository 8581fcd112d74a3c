#include "bench/measuring/run/kernel_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace glclbench {
namespace {

std::size_t occurrences(std::string_view word, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) ++count;
  return count;
}

// Whether, from its name to the next kernel, it asks only for ids of the first dimension.
bool seems_linear(const Launch& launch, std::string_view spaceless) {
  const std::size_t start = spaceless.find("void" + launch.kernel + "(");
  if (start == std::string::npos) return false;
  spaceless.remove_prefix(start);
  const std::string_view body = spaceless.substr(
      0, std::min(spaceless.find("kernelvoid"), spaceless.find("kernel__attribute__")));
  const std::size_t ids = occurrences("_id(", body);
  return ids > 0 && ids == occurrences("_id(0)", body);
}

}  // namespace

std::vector<std::string> kernel_doubts(const Program& program, std::string source,
                                       const Format& format, Size size) {
  std::erase_if(source, [](unsigned char letter) { return std::isspace(letter) != 0; });
  std::vector<std::string> doubts;
  for (const Launch& launch : program.launches) {
    if (!launch.global.empty() || size.height == 1 || !seems_linear(launch, source)) continue;
    doubts.push_back(fmt::format(
        "{0} seems to use one dimension of its two, so each row of work-items repeats the first; "
        "say how many it needs with --grid {0}=COUNT",
        launch.kernel));
  }
  // One that asks for the type may choose its call by it.
  const bool reads_integers =
      occurrences("read_imageui", source) > 0 && occurrences("channel_data_type", source) == 0;
  for (const Parameter& frame : program.parameters(Parameter::kFrame)) {
    if (frame.type.starts_with("float") && !(format.floats && format.channel_bytes == 4)) {
      doubts.push_back(
          fmt::format("`{} {}` gets the bytes of {}; for floats use --format rgba32f or r32f",
                      frame.type, frame.name, format.name));
    }
    if (frame.image() && !format.packed() && reads_integers)
      doubts.emplace_back("the frame is an image for read_imagef; read_imageui is undefined on it");
  }
  return doubts;
}

}  // namespace glclbench
