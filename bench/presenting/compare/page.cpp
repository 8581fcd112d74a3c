#include "bench/presenting/compare/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/text.hpp"

namespace glclbench {

std::string TextPage::escaped(std::string_view text) const {
  std::string plain = printable(text);
  if (style_ == kPlain) return plain;
  std::string result;
  for (const char letter : plain) {
    // Entities, since not every renderer lets a backslash disarm HTML.
    if (letter == '<' || letter == '>' || letter == '&') {
      result += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (std::string_view("\\`*_[]|~#$").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

void TextPage::start_block() {
  if (!text_.empty()) text_ += '\n';
}

void TextPage::heading(std::string_view text) {
  start_block();
  text_ += fmt::format("{} {}\n", style_ == kMarkdown ? "###" : "==", escaped(text));
}

void TextPage::paragraph(std::string_view text) {
  start_block();
  text_ += escaped(text) + '\n';
}

void TextPage::list(std::string_view title, const std::vector<std::string>& items) {
  if (items.empty()) return;
  paragraph(fmt::format("{} ({}):", title, items.size()));
  if (style_ == kMarkdown) text_ += '\n';
  for (const std::string& item : items) {
    text_ += fmt::format("{} {}\n", style_ == kMarkdown ? '-' : ' ', escaped(item));
  }
}

void TextPage::table(const std::vector<Heading>& headings, std::vector<Row> rows) {
  // One overlong cell overflows its own line instead of padding every other.
  constexpr std::size_t kWidest = 100;
  const auto characters = [](const std::string& text) -> std::size_t {
    return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
  };
  rows.insert(rows.begin(), 2, Row(headings.size()));
  std::vector<std::size_t> widths(headings.size(), 3);
  for (std::size_t i = 0; i < headings.size(); ++i) {
    rows[0][i] = headings[i].text;
    for (Row& row : rows) {
      row[i] = escaped(row[i]);
      widths[i] = std::clamp(characters(row[i]), widths[i], kWidest);
    }
    rows[1][i].assign(widths[i], '-');
    if (style_ == kMarkdown && headings[i].right_aligned) rows[1][i].back() = ':';
  }
  start_block();
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < headings.size(); ++i) {
      const std::string padding(widths[i] - std::min(widths[i], characters(row[i])), ' ');
      text_ += style_ == kMarkdown ? "| " : i > 0 ? " " : "";
      text_ += headings[i].right_aligned ? padding + row[i] : row[i] + padding;
      text_ += ' ';
    }
    if (style_ == kMarkdown) text_ += '|';
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_ += '\n';
  }
}

}  // namespace glclbench
