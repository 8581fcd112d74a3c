#include "bench/results/records/unicode.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace glclbench {
namespace {

template <class Unit>
Unit unit_at(std::string_view bytes, std::size_t index, bool big_endian) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < sizeof(Unit); ++i) {
    const std::size_t byte = index * sizeof(Unit) + (big_endian ? i : sizeof(Unit) - 1 - i);
    unit = unit << 8 | static_cast<unsigned char>(bytes[byte]);
  }
  return static_cast<Unit>(unit);
}

template <class Unit>
std::optional<std::string> decode_units(std::string_view bytes) {
  if (bytes.size() < sizeof(Unit)) return std::nullopt;
  for (const bool big_endian : {false, true}) {
    const Unit first = unit_at<Unit>(bytes, 0, big_endian);
    if (first != 0xfeff && (first == 0 || first >= 0x80)) continue;
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    for (std::size_t i = 0; i < units.size(); ++i) units[i] = unit_at<Unit>(bytes, i, big_endian);
    return boost::locale::conv::utf_to_utf<char>(units);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> wide_text_as_utf8(std::string_view bytes) {
  // UTF-32 first: in little-endian order it also starts like UTF-16.
  auto text = decode_units<char32_t>(bytes);
  return text ? std::move(text) : decode_units<char16_t>(bytes);
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
  constexpr std::string_view kMark = "...";
  if (text.size() <= max_bytes) return std::string(text);
  std::size_t end = max_bytes > kMark.size() ? max_bytes - kMark.size() : 0;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)).append(kMark.substr(0, max_bytes));
}

}  // namespace glclbench
