#include "bench/base/text.hpp"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <locale>
#include <utility>

namespace glclbench {
namespace {

struct Character {
  unsigned code = 0;
  std::size_t length = 0;  // 0 where the bytes are not UTF-8
};

Character first_character(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  unsigned code = 0;
  return rapidjson::UTF8<>::Decode(bytes, &code) ? Character{code, bytes.Tell()} : Character{};
}

// C0 and C1 controls, and the marks that break or reorder a line.
bool is_control(unsigned code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string replaced(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (std::size_t end = 0; (end = text.find(letter)) != std::string_view::npos;) {
    result.append(text.substr(0, end)).append(replacement);
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

constexpr const char* kPlainInShells =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.:/";

// Double quotes are the only ones that cmd.exe and PowerShell share. A backslash before one is an
// escape to the program, so it is doubled.
std::string double_quoted(const std::string& text) {
  const std::size_t backslashes = text.size() - (text.find_last_not_of('\\') + 1);
  return '"' + text + std::string(backslashes, '\\') + '"';
}

constexpr std::string_view kVariableSigns = "$%!";

// The signs of the two shells' variables act inside quotes too, so each stands alone between quoted
// parts, where it names no variable. What no spelling protects from both shells becomes a question
// mark.
std::string windows_word(std::string_view text) {
  std::string word;
  std::string part;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    const bool quote = code == '"' || code == '`' || (code >= 0x201c && code <= 0x201e);
    if (kVariableSigns.find(text.front()) != std::string_view::npos) {
      word += double_quoted(std::exchange(part, "")) + text.front();
    } else {
      part += quote || is_control(code) ? "?" : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return word + double_quoted(part);
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
  rapidjson::MemoryStream source(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> text(source);
  if (text.GetType() == rapidjson::kUTF8) return std::string(bytes.substr(text.HasBOM() ? 3 : 0));
  rapidjson::StringBuffer utf8;
  while (text.Peek() != 0) {
    rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(text, utf8);
  }
  return {utf8.GetString(), utf8.GetSize()};
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.length == 0 || (next.length == 1 && is_control(next.code))) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_control(next.code)) {
      result += fmt::format("\\u{:04x}", next.code);
    } else {
      result += text.substr(0, next.length);
    }
    text.remove_prefix(std::max<std::size_t>(next.length, 1));
  }
  return result;
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    if (std::string_view("\\`*_[]|~#$").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  // Entities, since not every renderer lets a backslash disarm HTML.
  return replaced(replaced(replaced(result, '&', "&amp;"), '<', "&lt;"), '>', "&gt;");
}

std::string xml_text(std::string_view text) {
  std::string result = replaced(replaced(printable(text), '&', "&amp;"), '"', "&quot;");
  // XML has no way to write these two.
  for (const auto& [bytes, escape] :
       {std::pair("\xef\xbf\xbe", "\\ufffe"), std::pair("\xef\xbf\xbf", "\\uffff")}) {
    for (std::size_t at = 0; (at = result.find(bytes, at)) != std::string::npos;)
      result.replace(at, 3, escape);
  }
  return replaced(replaced(result, '<', "&lt;"), '>', "&gt;");
}

std::string markdown_code(std::string_view text) {
  // A span ends at the next run of as many backticks as opened it.
  const std::string fence(std::ranges::count(text, '`') + 1, '`');
  return fmt::format("{0} {1} {0}", fence, printable(text));
}

std::string csv_text(std::string_view text) {
  std::string cell;
  // Line breaks and tabs are data in a quoted cell; other controls could drive a terminal.
  for (std::size_t end = 0; (end = text.find_first_of("\t\r\n")) != std::string_view::npos;) {
    cell.append(printable(text.substr(0, end))).push_back(text[end]);
    text.remove_prefix(end + 1);
  }
  cell += printable(text);
  // Spreadsheets may trim spaces before they look for a formula.
  const std::size_t start = cell.find_first_not_of(' ');
  if (start != std::string::npos && start == cell.find_first_of("=+-@\t\r\n")) cell.insert(0, "'");
  // A semicolon or a tab is the separator in some spreadsheets.
  if (cell.find_first_of(",\";\t\r\n") == std::string::npos) return cell;
  return '"' + replaced(cell, '"', "\"\"") + '"';
}

std::string script_json(std::string_view json) { return replaced(json, '<', "\\u003c"); }

std::string shell_word(std::string_view text, Shell shell) {
  const std::string plain = kPlainInShells + std::string(shell == Shell::kPosix ? ",@%" : "\\");
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(text);
  }
  return shell == Shell::kPosix ? "'" + replaced(text, '\'', "'\\''") + "'" : windows_word(text);
}

std::string shell_option(std::string_view name, std::string_view value, Shell shell) {
  // PowerShell joins the parts of a word only if it begins unquoted, and splits `-a.png` in two.
  const bool fragile =
      value.find_first_of(kVariableSigns) != std::string_view::npos || value.starts_with('-');
  const char between = shell == Shell::kWindows && fragile ? '=' : ' ';
  return fmt::format("--{}{}{}", name, between, shell_word(value, shell));
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = std::tolower(letter, std::locale::classic());
  return result;
}

std::string upper_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = std::toupper(letter, std::locale::classic());
  return result;
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
  constexpr std::string_view kMark = "...";
  if (text.size() <= max_bytes) return std::string(text);
  std::size_t end = max_bytes > kMark.size() ? max_bytes - kMark.size() : 0;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)).append(kMark.substr(0, max_bytes));
}

}  // namespace glclbench
