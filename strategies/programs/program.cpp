#include "strategies/programs/program.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "gpu/errors.hpp"
#include "gpu/pixels.hpp"

namespace glclbench {
namespace {

template <typename Number>
bool read_number(const std::string& text, Number& number) {
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

// False if the type cannot hold the number.
bool store_number(const std::string& text, const NumberType& type, std::byte* place) {
  if (type.floats) {
    double given = 0, stored = 0;
    if (!read_number(text, given)) return false;
    encode<double>({&given, 1}, type.bytes, true, place);
    decode<double>(place, type.bytes, true, {&stored, 1});
    return std::isfinite(stored);
  }
  const int unused_bits = 64 - 8 * type.bytes;
  std::uint64_t bits = 0;
  if (type.negatives) {
    std::int64_t given = 0;
    if (!read_number(text, given) || given << unused_bits >> unused_bits != given) return false;
    bits = given;
  } else if (!read_number(text, bits) || bits << unused_bits >> unused_bits != bits) {
    return false;
  }
  std::memcpy(place, &bits, type.bytes);
  return true;
}

}  // namespace

Extent Launch::global_for(Size frame) const {
  if (!global.empty()) return global;
  Extent items = {static_cast<std::uint64_t>(frame.width),
                  static_cast<std::uint64_t>(frame.height)};
  items.resize(std::max(items.size(), local.size()), 1);
  for (std::size_t i = 0; i < local.size(); ++i)
    items[i] = (items[i] + local[i] - 1) / local[i] * local[i];
  return items;
}

std::vector<Parameter> Program::parameters(Parameter::Role role) const {
  std::vector<Parameter> found;
  for (const Launch& launch : launches) {
    std::ranges::copy_if(launch.parameters, std::back_inserter(found),
                         [&](const Parameter& parameter) { return parameter.role == role; });
  }
  return found;
}

bool Program::takes(Parameter::Role role, bool image) const {
  return std::ranges::count(parameters(role), image, &Parameter::image) > 0;
}

bool Program::may_alter_frame() const {
  return std::ranges::any_of(parameters(Parameter::kFrame), &Parameter::writable);
}

Parameter Program::result() const {
  Parameter last = parameters(Parameter::kFrame).at(0);
  for (const Launch& launch : launches) {
    for (const Parameter& parameter : launch.parameters) {
      const bool kept =
          parameter.role != Parameter::kPlain && parameter.role != Parameter::kReference;
      if (parameter.writable && kept) last = parameter;
    }
  }
  return last;
}

std::size_t Program::bytes_of(const Parameter& object, const Format& format, Size frame) const {
  if (object.bytes > 0) return object.bytes;
  std::size_t pixels = frame.pixels();
  for (const Launch& launch : launches) {
    if (object.role != Parameter::kOwn || object.image() || !launch.global.empty()) continue;
    const Extent items = launch.global_for(frame);
    pixels = std::max<std::size_t>(pixels, items[0] * items[1]);
  }
  return pixels * format.pixel_bytes();
}

std::vector<std::byte> number_argument(const Parameter& parameter, Size frame) {
  const NumberType& type = parameter.number;
  // A vector of three has the size of one of four.
  std::vector<std::byte> bytes(type.bytes * (type.components == 3 ? 4 : type.components));
  for (int i = 0; i < type.components; ++i) {
    std::string text = parameter.values[i % parameter.values.size()];
    if (text == "width") text = std::to_string(frame.width);
    if (text == "height") text = std::to_string(frame.height);
    if (store_number(text, type, &bytes[i * type.bytes])) continue;
    throw Unsupported(
        fmt::format("`{} {}` cannot hold {}; write --arg {}= and a number of that type",
                    parameter.type, parameter.name, text, parameter.name),
        Cause::kBadKernel);
  }
  return bytes;
}

std::string extent_text(const Extent& extent) { return fmt::format("{}", fmt::join(extent, "x")); }

}  // namespace glclbench
