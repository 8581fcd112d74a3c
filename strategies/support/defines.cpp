#include "strategies/support/defines.hpp"

#include <fmt/ranges.h>

#include <array>

#include "kernels/kernels.hpp"

namespace glclbench {

int run_length(const Format& format) {
  if (format.floats) return 4 / format.channels;
  return format.channels == 3 ? 4 : static_cast<int>(16 / format.pixel_bytes());
}

Defines::Defines(const Format& format) {
  set("CHANNELS", format.channels).set("CHANNEL_BYTES", format.channel_bytes);
  set("PIXEL_BYTES", format.pixel_bytes()).set("FLOATS", format.floats);
  set("PACKED", format.packed()).set("BGRA", format.bgra).set("DEPTH", format.depth);
  // GLSL's preprocessor need not understand an unsigned number.
  set("RUN", fmt::format("{}u", run_length(format))).set("RUN_PIXELS", run_length(format));
  set("LOWEST_BIT", fmt::format("{}u", 1U << format.fields.front().shift));
  if (!format.packed()) return;
  std::string fields;
  std::array<int, 4> shifts{};
  std::array<int, 4> masks{};
  for (int channel = 0; channel < format.channels; ++channel) {
    shifts.at(channel) = format.fields.at(channel).shift;
    masks.at(channel) = static_cast<int>(format.one(channel));
    fields += fmt::format(" X({}u, {}u)", shifts.at(channel), masks.at(channel));
  }
  set("FIELDS(X)", fields);
  set("SHIFTS", fmt::format("{}", fmt::join(shifts, ", ")));
  set("MASKS", fmt::format("{}", fmt::join(masks, ", ")));
}

std::string Defines::text() const {
  std::string lines;
  for (const auto& [name, value] : values_) lines += fmt::format("#define {} {}\n", name, value);
  return lines;
}

std::string Defines::undoing() const {
  std::string lines;
  for (const auto& [name, value] : values_) {
    lines += fmt::format("#undef {}\n", name.substr(0, name.find('(')));
  }
  return lines;
}

std::string joined_kernels(std::initializer_list<std::string> files) {
  constexpr std::string_view kInclude = "#include \"";
  std::string source;
  for (const std::string& file : files) source += kernel_text(file);
  for (std::size_t at = 0; (at = source.find(kInclude, at)) != std::string::npos;) {
    const std::size_t name = at + kInclude.size();
    const std::size_t end = source.find('"', name);
    source.replace(at, end + 1 - at, kernel_text(source.substr(name, end - name)));
  }
  return source;
}

}  // namespace glclbench
