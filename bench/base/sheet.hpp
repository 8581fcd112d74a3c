// Text laid out in paragraphs and tables, for a terminal or as Markdown.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/terminal.hpp"

namespace glclbench {

// The columns that UTF-8 text takes in a terminal.
std::size_t columns_of(std::string_view text);

// As much of the text as fits in that many columns.
std::string_view clipped(std::string_view text, std::size_t columns);

// One line or more, broken at spaces. A word too long for a line is broken, if it can, after a '/'.
std::vector<std::string_view> wrapped_lines(std::string_view text, std::size_t columns);

enum class Ink { kPlain, kBold, kFaint, kGood, kWarning, kBad };

struct SheetRow {
  std::vector<std::string> cells;
  Ink ink = Ink::kPlain;
  bool spans = false;  // its one cell is a title for the rows below
};

// The default suits a pipe or a file.
struct SheetStyle {
  std::size_t columns = 100;
  bool colour = false;
  bool markdown = false;
};

// In a terminal: its width, and colour unless NO_COLOR is set.
SheetStyle style_for(Stream stream);

// Collects lines that fit the style's width. It escapes whatever text it is given.
class Sheet {
 public:
  explicit Sheet(SheetStyle style = {}) : style_(style) {}

  // After an empty line, unless it opens the sheet.
  void heading(std::string_view text);
  void gap();
  // The first line starts with `lead`, the others with as many spaces.
  void paragraph(std::string_view lead, std::string_view text, Ink ink = Ink::kPlain);
  // Never broken, so that it can be copied.
  void command(std::string_view lead, std::string_view text);
  // `alignment` has '<' or '>' for each column, or '1' or '2' for a dispensable one aligned right.
  // A column that is empty in every row after the first `header_rows` is left out. While a table is
  // too wide, its '1' columns go, then its '2' columns; then text aligned left is wrapped; and then
  // the columns continue below, with the first `label_columns` repeated.
  void table(std::string_view alignment, std::vector<SheetRow> rows, std::size_t header_rows = 1,
             std::size_t label_columns = 1);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Column {
    std::size_t index = 0, width = 0;
    bool right = false;
  };

  void line(std::string_view text, Ink ink = Ink::kPlain);
  void plain_rows(std::span<const Column> columns, std::span<const SheetRow> rows);
  void markdown_rows(std::span<const Column> columns, std::span<const SheetRow> rows);

  SheetStyle style_;
  std::string text_;
};

}  // namespace glclbench
