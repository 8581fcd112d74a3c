// Lays out headings, lists and tables as plain text or Markdown. Whatever it is given stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

class TextPage {
 public:
  enum Style { kPlain, kMarkdown };
  struct Heading {
    std::string text;
    bool right_aligned = false;
  };
  using Row = std::vector<std::string>;

  explicit TextPage(Style style) : style_(style) {}

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  // Adds nothing where there are no items.
  void list(std::string_view title, const std::vector<std::string>& items);
  void table(const std::vector<Heading>& headings, std::vector<Row> rows);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string escaped(std::string_view text) const;
  void start_block();

  Style style_;
  std::string text_;
};

}  // namespace glclbench
