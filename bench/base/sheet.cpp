#include "bench/base/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bench/base/text.hpp"
#include "platform/environment.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kNarrowestText = 16;
constexpr std::string_view kGutter = "  ";

std::string padded(std::string_view text, std::size_t width, bool right) {
  return right ? fmt::format("{:>{}}", text, width) : fmt::format("{:<{}}", text, width);
}

std::size_t total_width(const auto& columns) {
  std::size_t total = 0;
  for (const auto& column : columns) total += kGutter.size() + column.width;
  return total;
}

// Takes from whichever column of text is the widest, until the table fits or none can give more.
void narrow_text_columns(auto& columns, std::size_t room) {
  const auto spare = [](const auto& column) { return column.right ? 0 : column.width; };
  for (std::size_t total = total_width(columns); total > room; --total) {
    auto& widest = *std::ranges::max_element(columns, {}, spare);
    if (spare(widest) <= kNarrowestText) return;
    --widest.width;
  }
}

}  // namespace

std::size_t columns_of(std::string_view text) {
  // {fmt} knows which characters are wide, and shows it only in how much it pads.
  const std::size_t field = text.size();
  return field - (fmt::formatted_size("{:{}}", text, field) - text.size());
}

std::string_view clipped(std::string_view text, std::size_t columns) {
  if (text.size() <= columns) return text;
  std::size_t end = 0;
  while (end < text.size()) {
    std::size_t next = end + 1;
    while (next < text.size() && (text[next] & 0xc0) == 0x80) ++next;
    const std::size_t width = next == end + 1 ? 1 : columns_of(text.substr(end, next - end));
    if (width > columns) break;
    columns -= width;
    end = next;
  }
  return text.substr(0, end);
}

std::vector<std::string_view> wrapped_lines(std::string_view text, std::size_t columns) {
  std::vector<std::string_view> lines;
  do {
    // The widest character takes two columns.
    std::size_t end = clipped(text, std::max<std::size_t>(columns, 2)).size();
    if (end < text.size()) {
      const std::size_t space = text.rfind(' ', end), slash = text.rfind('/', end - 1);
      if (slash != std::string_view::npos) end = slash + 1;
      if (space != std::string_view::npos) end = space;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  } while (!text.empty());
  return lines;
}

SheetStyle style_for(Stream stream) {
  const std::optional<std::size_t> columns = terminal_columns(stream);
  if (!columns) return {};
  return {*columns, variable("NO_COLOR", "").empty()};
}

void Sheet::heading(std::string_view text) {
  gap();
  paragraph(style_.markdown ? "### " : "", text, Ink::kBold);
}

void Sheet::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

void Sheet::line(std::string_view text, Ink ink) {
  constexpr std::array kCodes = {0, 1, 2, 32, 33, 31};
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (style_.colour && ink != Ink::kPlain) {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m\n", kCodes.at(static_cast<std::size_t>(ink)), text);
  } else {
    text_.append(text) += '\n';
  }
}

void Sheet::paragraph(std::string_view lead, std::string_view text, Ink ink) {
  if (style_.markdown) {
    lead.remove_prefix(std::min(lead.find_first_not_of(' '), lead.size()));
    if (!lead.starts_with('-')) gap();
    return line(std::string(lead) + markdown_text(text));
  }
  std::string start = printable(lead);
  const std::size_t indent = columns_of(start);
  const std::string safe = printable(text);
  const std::size_t room = std::max(style_.columns, indent + kNarrowestText) - indent;
  for (const std::string_view part : wrapped_lines(safe, room)) {
    line(start.append(part), ink);
    start.assign(indent, ' ');
  }
}

void Sheet::command(std::string_view lead, std::string_view text) {
  line(printable(lead) + (style_.markdown ? markdown_code(text) : printable(text)));
}

void Sheet::table(std::string_view alignment, std::vector<SheetRow> rows, std::size_t header_rows,
                  std::size_t label_columns) {
  std::vector<Column> columns;
  std::size_t labels = 0;
  for (std::size_t x = 0; x < alignment.size(); ++x) {
    Column column{x, 0, alignment[x] != '<'};
    bool used = false;
    for (std::size_t y = 0; y < rows.size(); ++y) {
      if (rows[y].spans) continue;
      rows[y].cells.resize(alignment.size());
      std::string& cell = rows[y].cells[x];
      cell = style_.markdown ? markdown_text(cell) : printable(cell);
      column.width = std::clamp(columns_of(cell), column.width, style_.columns);
      used |= y >= header_rows && !cell.empty();
    }
    if (used) columns.push_back(column);
    if (x < label_columns) labels = columns.size();
  }
  if (columns.empty()) return;
  if (style_.markdown) return markdown_rows(columns, rows);

  for (const char rank : {'1', '2'}) {
    if (total_width(columns) <= style_.columns) break;
    std::erase_if(columns, [&](const Column& column) { return alignment[column.index] == rank; });
  }
  narrow_text_columns(columns, style_.columns);
  std::vector<Column> block;
  for (const Column& column : columns) {
    if (block.size() > labels &&
        total_width(block) + kGutter.size() + column.width > style_.columns) {
      plain_rows(block, rows);
      gap();
      block.resize(labels);
    }
    block.push_back(column);
  }
  plain_rows(block, rows);
}

void Sheet::plain_rows(std::span<const Column> columns, std::span<const SheetRow> rows) {
  for (const SheetRow& row : rows) {
    if (row.spans) {
      paragraph(kGutter, row.cells.at(0), row.ink);
      continue;
    }
    std::vector<std::vector<std::string_view>> parts;
    std::size_t height = 1;
    for (const Column& column : columns) {
      parts.push_back(wrapped_lines(row.cells[column.index], column.width));
      height = std::max(height, parts.back().size());
    }
    for (std::size_t y = 0; y < height; ++y) {
      std::string text;
      for (std::size_t x = 0; x < columns.size(); ++x) {
        text.append(kGutter) +=
            padded(y < parts[x].size() ? parts[x][y] : "", columns[x].width, columns[x].right);
      }
      line(text, row.ink);
    }
  }
}

// The first row is the header, without which Markdown knows no table.
void Sheet::markdown_rows(std::span<const Column> columns, std::span<const SheetRow> rows) {
  gap();
  std::string rule = "|";
  for (const Column& column : columns) rule += column.right ? " ---: |" : " --- |";
  for (const SheetRow& row : rows) {
    std::string text = "|";
    if (row.spans) text += fmt::format(" **{}** |", markdown_text(row.cells.at(0)));
    for (const Column& column : columns.first(row.spans ? 0 : columns.size())) {
      text += fmt::format(" {} |", padded(row.cells[column.index], column.width, column.right));
    }
    line(text);
    if (&row == &rows.front()) line(rule);
  }
  gap();
}

}  // namespace glclbench
