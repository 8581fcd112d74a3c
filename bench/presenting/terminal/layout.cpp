#include "bench/presenting/terminal/layout.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace glclbench {

std::size_t columns_of(std::string_view text) {
  // {fmt} knows which characters are wide, and shows it only in how much it pads.
  const std::size_t field = text.size();
  return field - (fmt::formatted_size("{:{}}", text, field) - text.size());
}

std::string_view clipped(std::string_view text, std::size_t columns) {
  std::size_t end = 0;
  while (end < text.size()) {
    std::size_t next = end + 1;
    while (next < text.size() && (text[next] & 0xc0) == 0x80) ++next;
    const std::size_t width = columns_of(text.substr(end, next - end));
    if (width > columns) break;
    columns -= width;
    end = next;
  }
  return text.substr(0, end);
}

void Sheet::heading(std::string_view text) {
  gap();
  paragraph("", text, Ink::kBold);
}

void Sheet::gap() {
  if (!text_.empty()) text_ += '\n';
}

void Sheet::line(std::string_view text, Ink ink) {
  constexpr std::array kCodes = {0, 1, 2, 32, 33, 31};
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (colour_ && ink != Ink::kPlain) {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m\n", kCodes.at(static_cast<std::size_t>(ink)), text);
  } else {
    text_.append(text) += '\n';
  }
}

void Sheet::paragraph(std::string_view lead, std::string_view text, Ink ink) {
  constexpr std::size_t kNarrowest = 20;
  const std::size_t indent = columns_of(lead);
  const std::size_t room = kColumns - std::min(indent, kColumns - kNarrowest);
  std::string start(lead);
  do {
    std::size_t end = clipped(text, room).size();
    if (end < text.size()) {
      const std::size_t space = text.rfind(' ', end);
      end = std::min(space == std::string_view::npos ? text.find(' ') : space, text.size());
    }
    line(start.append(text.substr(0, end)), ink);
    text.remove_prefix(std::min(end + 1, text.size()));
    start.assign(indent, ' ');
  } while (!text.empty());
}

void Sheet::table(std::string_view alignment, const std::vector<SheetRow>& rows,
                  std::size_t header_rows) {
  std::vector<std::size_t> widths(alignment.size());
  std::vector<bool> used(alignment.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].cells.size(); ++x) {
      widths.at(x) = std::max(widths.at(x), columns_of(rows[y].cells[x]));
      if (y >= header_rows && !rows[y].cells[x].empty()) used[x] = true;
    }
  }
  for (const SheetRow& row : rows) {
    std::string lead = "  ";
    std::string_view tail;
    for (std::size_t x = 0; x < row.cells.size(); ++x) {
      if (!used[x]) continue;
      if (alignment[x] == '>') {
        lead += fmt::format("{:>{}}  ", row.cells[x], widths[x]);
      } else if (x + 1 < alignment.size()) {
        lead += fmt::format("{:<{}}  ", row.cells[x], widths[x]);
      } else {
        tail = row.cells[x];
      }
    }
    paragraph(lead, tail, row.ink);
  }
}

bool is_capable_terminal(int fd) {
  const char* terminal = std::getenv("TERM");
  return isatty(fd) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace glclbench
