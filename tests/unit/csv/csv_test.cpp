#include "bench/presenting/csv/csv.hpp"

#include <gmock/gmock.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/results/file/result_file.hpp"
#include "tests/unit/base/scratch_folder.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using testing::IsSupersetOf;
using Row = std::map<std::string, std::string>;
using Cells = std::vector<Row::value_type>;

// Rows by column name, with their quotes still on.
std::vector<Row> rows_of(const std::string& text) {
  std::vector<std::vector<std::string>> lines = {{""}};
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (!quoted && text[i] == ',') {
      lines.back().emplace_back();
    } else if (!quoted && text.compare(i, 2, "\r\n") == 0) {
      lines.emplace_back(1);
      ++i;
    } else {
      lines.back().back() += text[i];
    }
  }
  std::vector<Row> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < lines[line].size(); ++i) row[lines[0].at(i)] = lines[line][i];
    EXPECT_EQ(row.size(), lines[0].size());
  }
  return rows;
}

TEST(Csv, FlattensEachCase) {
  const Results results =
      parse_results(read_file(SOURCE_DIR "/tests/unit/records/schema1.json", kMaxResultBytes), "");
  const std::vector<Row> rows = rows_of(csv_table({{"a.json", results}}));
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_THAT(rows[0], IsSupersetOf(Cells{{"file", "a.json"},
                                          {"label", "made-up µ 🙂"},
                                          {"cl_device_name", "Card CL"},
                                          {"width", "3840"},
                                          {"median_us", "1000.5"},
                                          {"repetitions", "3"},
                                          {"stage_upload_us", "500"},
                                          {"stage_kernel_us", ""},
                                          {"answer_sum", "8460288000"},
                                          {"answer_box_left", ""},
                                          {"uses_opencl", "true"},
                                          {"flags", "noisy"}}));
  EXPECT_THAT(rows[1], IsSupersetOf(Cells{{"split", "\"0:3,1:1\""},
                                          {"threshold", "0.5"},
                                          {"added_latency_us", "-1.5"},
                                          {"answer_sum", ""},
                                          {"answer_box_bottom", "4"}}));
  EXPECT_THAT(
      rows[2],
      IsSupersetOf(Cells{
          {"status", "crashed"}, {"median_us", ""}, {"answer_changed", ""}, {"repetitions", ""}}));
}

TEST(Csv, TextStaysText) {
  const Row cell_for = {{"=1+1", "'=1+1"},
                        {"+1", "'+1"},
                        {"-x", "'-x"},
                        {"@SUM(A1)", "'@SUM(A1)"},
                        {"  =1", "'  =1"},
                        {"\t1", "\"'\t1\""},
                        {"a=b", "a=b"},
                        {"a;=1", "\"a;=1\""},
                        {"say \"hi\"", "\"say \"\"hi\"\"\""},
                        {"two\r\nlines", "\"two\r\nlines\""},
                        {"\x1b[2J", "\\x1b[2J"}};
  for (const auto& [label, cell] : cell_for) {
    Results results = sample_results({sample_case("a", {1})});
    results.context.label = label;
    EXPECT_EQ(rows_of(csv_table({{"a.json", results}})).at(0).at("label"), cell);
  }
}

TEST(Csv, JoinsFilesUnderOneHeaderAndSparesThem) {
  const ScratchFolder folder;
  const std::string text = to_json_text(sample_results({sample_case("a", {1})}));
  const std::vector<std::string> files = {folder.file("old.json", text),
                                          folder.file("new.json", text)};
  EXPECT_EQ(run_csv({{.files = files, .out = folder.path("all.csv")}}), kExitOk);
  const std::vector<Row> rows = rows_of(read_file(folder.path("all.csv"), 1 << 20));
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].at("label"), "old");
  EXPECT_EQ(rows[1].at("label"), "new");
  EXPECT_THROW(run_csv({{.files = files, .out = files[1]}}), BadInput);
  EXPECT_EQ(read_file(files[1], 1 << 20), text);
}

}  // namespace
}  // namespace glclbench
