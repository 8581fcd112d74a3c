// Text laid out in columns and paragraphs, with or without colour.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

// The columns that UTF-8 text takes in a terminal.
std::size_t columns_of(std::string_view text);

// As much of the text as fits in that many columns.
std::string_view clipped(std::string_view text, std::size_t columns);

enum class Ink { kPlain, kBold, kFaint, kGood, kWarning, kBad };

struct SheetRow {
  std::vector<std::string> cells;
  Ink ink = Ink::kPlain;
};

// Collects lines of at most kColumns, as far as words allow. Text must be printable() already.
class Sheet {
 public:
  static constexpr std::size_t kColumns = 100;

  explicit Sheet(bool colour) : colour_(colour) {}

  // After an empty line, unless it opens the sheet.
  void heading(std::string_view text);
  void gap();
  // Never broken, so that a command can be copied.
  void line(std::string_view text, Ink ink = Ink::kPlain);
  // Broken at spaces. The first line starts with `lead`, the others with as many spaces.
  void paragraph(std::string_view lead, std::string_view text, Ink ink = Ink::kPlain);
  // `alignment` has '<' or '>' for each column. Empty columns, by every row after the first
  // `header_rows`, are left out; a last column that is aligned left is broken at spaces.
  void table(std::string_view alignment, const std::vector<SheetRow>& rows,
             std::size_t header_rows = 1);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  bool colour_;
  std::string text_;
};

// Whether `fd` is a terminal that can redraw a line: TERM is not `dumb`.
bool is_capable_terminal(int fd);

}  // namespace glclbench
