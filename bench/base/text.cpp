#include "bench/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glclbench {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t length = 0;  // 0 where the bytes are not UTF-8
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return {};
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return {};
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kSmallest.at(length) || code > 0x10ffff || surrogate) return {};
  return {code, length};
}

// C0 and C1 controls, and the marks that break or reorder a line.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.length == 0 || (next.length == 1 && is_control(next.code))) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_control(next.code)) {
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(next.code));
    } else {
      result += text.substr(0, next.length);
    }
    text.remove_prefix(std::max<std::size_t>(next.length, 1));
  }
  return result;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string without_paths(std::string_view text) {
  constexpr std::string_view kBreaks = " \t\n\"'`()[]<>=,;:";
  std::string result;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(kBreaks), text.size() - 1) + 1;
    const std::string_view word = text.substr(0, end);
    const bool path = word.front() == '/' && word.size() > 2;
    result += path ? word.substr(word.rfind('/') + 1) : word;
    text.remove_prefix(end);
  }
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

}  // namespace glclbench
