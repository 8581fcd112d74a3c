#include "bench/base/sheet.hpp"

#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "bench/base/text.hpp"

namespace glclbench {
namespace {

using testing::ElementsAre;

TEST(Sheet, CountsColumnsAndNotBytes) {
  EXPECT_EQ(columns_of(""), 0);
  EXPECT_EQ(columns_of("5 µs"), 4);
  EXPECT_EQ(columns_of("显卡"), 4);
  EXPECT_EQ(clipped("µ显卡", 4), "µ显");
}

TEST(Sheet, BreaksAtSpacesThenAtSlashesThenAnywhere) {
  EXPECT_THAT(wrapped_lines("one two three", 7), ElementsAre("one two", "three"));
  EXPECT_THAT(wrapped_lines("a bb/cc/dddddd", 7), ElementsAre("a", "bb/cc/", "dddddd"));
  EXPECT_THAT(wrapped_lines("显卡显卡", 5), ElementsAre("显卡", "显卡"));
  EXPECT_THAT(wrapped_lines("", 5), ElementsAre(""));
}

TEST(Sheet, AWideTableContinuesBelowWithItsLabels) {
  Sheet sheet({.columns = 22});
  sheet.table("<>>>", {{{"name", "first", "unused", "second"}}, {{"a", "1234567", "", "7654321"}}});
  EXPECT_EQ(sheet.text(), "  name    first\n  a     1234567\n\n  name   second\n  a     7654321\n");
}

TEST(Sheet, DispensableColumnsGoFirst) {
  const auto within = [](std::size_t columns) {
    Sheet sheet({columns});
    sheet.table("<21>", {{{"a", "b", "c", "d"}}}, 0);
    return sheet.text();
  };
  EXPECT_EQ(within(12), "  a  b  c  d\n");
  EXPECT_EQ(within(11), "  a  b  d\n");
  EXPECT_EQ(within(8), "  a  d\n");
}

TEST(Sheet, EveryTableFitsAndLosesNothing) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const std::size_t columns = 45 + random() % 80;
    std::string alignment = "<";
    SheetRow row{{"label"}};
    std::ptrdiff_t letters = 0;
    for (std::size_t x = random() % 9; x > 0; --x) {
      alignment += random() % 2 == 0 ? '<' : '>';
      std::string& cell =
          row.cells.emplace_back(random() % (alignment.back() == '<' ? 150 : 15), 'x');
      for (char& letter : cell) letter = random() % 8 == 0 ? ' ' : letter;
      letters += std::count(cell.begin(), cell.end(), 'x');
    }
    Sheet sheet({columns});
    sheet.table(alignment, {row}, 0);
    EXPECT_EQ(std::count(sheet.text().begin(), sheet.text().end(), 'x'), letters);
    std::istringstream lines(sheet.text());
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), columns);
  }
}

TEST(Sheet, MarkdownKeepsTextAsText) {
  Sheet sheet({.markdown = true});
  sheet.heading("<b>");
  sheet.table("<>", {{{"a", "b"}}, {{"x|y", "\x1b"}}});
  sheet.command("", "echo '`'");
  EXPECT_EQ(sheet.text(),
            "### &lt;b&gt;\n\n| a    |     b |\n| --- | ---: |\n| x\\|y | \\\\x1b |\n\n"
            "`` echo '`' ``\n");
}

TEST(Sheet, JsonCannotCloseItsScript) {
  EXPECT_EQ(script_json(R"(["</script>"])"), R"(["\u003c/script>"])");
}

}  // namespace
}  // namespace glclbench
