#include "bench/results/file/result_file.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/results/axes.hpp"
#include "tests/unit/base/scratch_folder.hpp"
#include "tests/unit/records/sample_results.hpp"

namespace glclbench {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

// Every later version must open this file, so it is never edited. It fills every field.
std::string fixture() { return read_file(SOURCE_DIR "/tests/unit/records/schema1.json", 1 << 20); }

std::string rewritten(std::string_view text) { return to_json_text(parse_results(text, "a.json")); }

std::string refusal(std::string_view text) {
  try {
    parse_results(text, "a.json");
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

std::string fixture_with(const std::string& pointer, const std::string& value) {
  json file = json::parse(fixture());
  file[json::json_pointer(pointer)] = json::parse(value);
  return file.dump();
}

json written(std::vector<CaseRecord> cases, BenchmarkRows rows = BenchmarkRows::kPerCase) {
  return json::parse(to_json_text(sample_results(std::move(cases)), rows));
}

TEST(ResultFile, OpensSchema1) {
  const Results results = parse_results(fixture(), "a.json");
  EXPECT_EQ(results.context.label, "made-up µ 🙂");
  EXPECT_EQ(results.context.seed, 4294967295U);
  ASSERT_EQ(results.cases.size(), 3U);
  EXPECT_EQ(results.cases[0].median_us, 1000.5);
  EXPECT_EQ(results.cases[0].answer, (AnswerRecord{8'460'288'000, 255, 8'294'400}));
  EXPECT_THAT(results.cases[0].stages_us, ElementsAre(Pair("gl_readback", 400), Pair("upload", 500),
                                                      Pair("kernel", std::nullopt),
                                                      Pair("result_read", 10), Pair("waiting", 0)));
  EXPECT_EQ(results.cases[1].answer, (AnswerRecord{{}, {}, 2, BoxRecord{1, 2, 3, 4}}));
  EXPECT_EQ(results.cases[2].status, Status::kCrashed);
  EXPECT_EQ(results.limits.at(0).median_us, 40);
  EXPECT_EQ(results.fits.at(0).zero_copy, false);
}

TEST(ResultFile, StillWritesEveryValueOfSchema1) {
  for (const json& change : json::diff(json::parse(fixture()), json::parse(rewritten(fixture())))) {
    EXPECT_EQ(change["op"], "add") << change.dump();
  }
}

TEST(ResultFile, TheSchemaNamesExactlyTheFieldsWritten) {
  const json schema = json::parse(read_file(SOURCE_DIR "/results/schema.json", 1 << 20))["$defs"];
  const json file = json::parse(rewritten(fixture()));
  const auto keys = [](const json& object) {
    std::vector<std::string> names;
    for (const auto& item : object.items()) names.push_back(item.key());
    return names;
  };
  EXPECT_EQ(keys(file["context"]), keys(schema["context"]["properties"]));
  for (const std::string kind : {"device", "limit", "stage", "limit_kind"}) {
    EXPECT_EQ(keys(file[kind + "s"][0]), keys(schema[kind]["properties"]));
  }
  EXPECT_EQ(keys(file["axes"][0]), keys(schema["axis"]["properties"]));
  EXPECT_EQ(keys(file["strategies"][0]), keys(schema["strategy"]["properties"]));
  // The schema leaves the further axes to the file's own list of them.
  for (const std::string kind : {"case", "fit"}) {
    json fields = schema[kind]["properties"];
    for (const Axis& axis : further_axes()) fields[std::string(axis.field)] = true;
    EXPECT_EQ(keys(file[kind + "s"][0]), keys(fields));
  }
}

TEST(Writer, RoundsTimesAndKeepsAnswersExact) {
  CaseRecord whole = sample_case("a", {12.3456789}), floats = whole, region = whole;
  whole.answer = {0x1p53 - 1, 255, 1};
  floats.answer = {0.1234567890123, 0.5, 1};
  region.answer = AnswerRecord{};
  const json cases = written({whole, floats, region})["cases"];
  EXPECT_EQ(cases[0]["median_us"].dump(), "12.346");
  EXPECT_EQ(cases[0]["answer"].dump(), R"({"changed":1,"max":255,"sum":9007199254740991})");
  EXPECT_EQ(cases[1]["answer"].dump(), R"({"changed":1,"max":0.5,"sum":0.1234567890123})");
  EXPECT_EQ(cases[2]["answer"].dump(), R"({"box":null,"changed":0})");
}

TEST(Writer, GivesAFailedCaseNoFiguresAndNoBenchmark) {
  CaseRecord record = sample_case("a", {5, 6});
  record.status = Status::kMismatch;
  const json file = written({record, sample_case("b", {0})});
  for (const char* name : {"median_us", "repetition_medians_us", "stages_us", "samples_us"}) {
    EXPECT_TRUE(file["cases"][0].at(name).is_null()) << name;
  }
  EXPECT_EQ(file["cases"][1]["status"], "error");
  EXPECT_EQ(file["benchmarks"].dump(), "[]");
}

TEST(Writer, GivesRepetitionsTheirAggregates) {
  const json rows =
      written({sample_case("a", {10, 20, 60})}, BenchmarkRows::kPerRepetition)["benchmarks"];
  std::vector<double> times;
  for (const json& row : rows) times.push_back(row["real_time"]);
  EXPECT_THAT(times, ElementsAre(10, 20, 60, 30, 20, 26.458, testing::DoubleNear(0.8819, 1e-4)));
  EXPECT_EQ(rows[2]["name"], "a/abs-diff/rgba8/256x256/latency");
  EXPECT_EQ(rows[2]["repetition_index"], 2);
  EXPECT_EQ(rows[3]["name"], "a/abs-diff/rgba8/256x256/latency_mean");
  EXPECT_EQ(rows[6]["aggregate_unit"], "percentage");
}

TEST(Writer, WhateverItWritesReadsBackUnchanged) {
  std::mt19937 random(2);
  const auto number = [&] {
    const std::array<double, 6> odd = {NAN, INFINITY, -INFINITY, 0, -1, 1e-7};
    return random() % 4 == 0 ? odd.at(random() % odd.size()) : std::ldexp(random(), -10);
  };
  const auto bytes = [&] {
    std::string text(random() % 20, ' ');
    for (char& byte : text) byte = static_cast<char>(random());
    return text;
  };
  for (int i = 0; i < 200; ++i) {
    Results results = parse_results(fixture(), "a.json");
    results.context.label = bytes();
    results.context.options[bytes()] = bytes();
    results.context.duration_s = number();
    results.devices[0].name = bytes();
    results.limits[0].median_us = number();
    results.fits[0].fixed_us = number();
    for (CaseRecord& record : results.cases) {
      record.status = random() % 2 == 0 ? Status::kOk : Status(random() % kStatusNames.size());
      record.reason = bytes();
      record.median_us = number();
      record.p95_us = number();
      record.gb_per_s = number();
      record.samples_us = {number(), number()};
      record.stages_us = {{"upload", number()}, {"kernel", number()}};
    }
    // The rates in `benchmarks` come from the times before rounding.
    const auto records = [](const std::string& text) {
      return text.substr(0, text.rfind("\n\"benchmarks\""));
    };
    const std::string text = to_json_text(results);
    ASSERT_EQ(records(rewritten(text)), records(text));
  }
}

TEST(Reader, IgnoresLayoutOrderAndUnknownFields) {
  json file = json::parse(fixture());
  for (const std::string object : {"", "/context", "/context/options", "/cases/0", "/limits/0",
                                   "/cases/0/stages_us", "/cases/0/answer", "/devices/0"}) {
    file[json::json_pointer(object + "/later")] = json::parse(R"([{"cases": [1]}, null])");
  }
  file["cases"][0]["width"] = 3840.0;
  file["context"]["glclbench_schema"] = 1.0;
  std::string text = "\xef\xbb\xbf";
  for (const char letter : file.dump(4, '\t', true)) {
    text += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  EXPECT_EQ(rewritten(text), rewritten(fixture()));
}

TEST(Reader, ReadsUtf16InEitherOrderWithOrWithoutAMark) {
  const std::u16string text = uR"({"context":{"glclbench_schema":1,"label":"µ🙂"},"cases":[]})";
  for (const std::u16string& units : {text, u"\ufeff" + text}) {
    for (const int first_shift : {0, 8}) {
      std::string bytes;
      for (const char16_t unit : units) {
        bytes +=
            {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
      }
      EXPECT_EQ(parse_results(bytes, "a.json").context.label, "µ🙂");
      EXPECT_THAT(refusal(bytes.substr(0, 41)), HasSubstr("cut off"));
    }
  }
}

TEST(Reader, DropsTheFiguresOfACaseThatIsNotOk) {
  const Results results = parse_results(fixture_with("/cases/0/status", "\"timeout\""), "a.json");
  EXPECT_FALSE(results.cases[0].median_us);
}

TEST(Reader, SeesThatAFileIsCutOffWhereverItEnds) {
  const std::string text = fixture();
  for (std::size_t size = 1; size < text.rfind('}'); size += 7) {
    ASSERT_THAT(refusal(text.substr(0, size)), HasSubstr("a.json: cut off")) << size;
  }
}

TEST(Reader, NamesWhatTheFileIsInstead) {
  EXPECT_EQ(refusal(" \n"), "a.json: the file is empty");
  EXPECT_THAT(refusal("name,time\n"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal("{\n\"a\": NaN}"), HasSubstr("line 2"));
  for (const char* text :
       {R"({"context": {}, "benchmarks": []})", R"({"context": 1})", "[]", "1"}) {
    EXPECT_THAT(refusal(text), HasSubstr("not a glclbench result file"));
  }
  EXPECT_THAT(refusal(R"({"cases": 7, "context": {"glclbench_schema": 2}})"),
              HasSubstr("schema 2, which is newer"));
}

TEST(Reader, NamesABadField) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"/cases", "{}", "cases must be a list, not an object"},
      {"/cases/1", "3", "cases[1] must be an object, not 3"},
      {"/cases/1", "{}", "cases[1].name is missing"},
      {"/cases/0/width", "\"4k\"", "cases[0].width must be a whole number, not \"4k\""},
      {"/cases/0/width", "2.5", "cases[0].width must be a whole number, not 2.5"},
      {"/cases/0/width", "0", "cases[0].width must be from 1 to 2147483647, not 0"},
      {"/cases/0/median_us", "null", "cases[0].median_us must be a number, not null"},
      {"/cases/0/median_us", "0", "cases[0].median_us must be a positive time, not 0"},
      {"/cases/0/samples_us/2", "-1", "cases[0].samples_us[2] must be a positive time, not -1"},
      {"/cases/0/stages_us/upload", "-1", "cases[0].stages_us.upload must be a time of zero or"},
      {"/cases/0/status", "\"fine\"", "cases[0].status must be one of ok, unsupported"},
      {"/context/seed", "-1", "context.seed must be from 0 to 4294967295"},
      {"/devices/0/software", "1", "devices[0].software must be true or false"}};
  for (const auto& [pointer, value, message] : faults) {
    EXPECT_THAT(refusal(fixture_with(pointer, value)), HasSubstr("a.json: " + message));
  }
}

TEST(Reader, StopsAtItsLimits) {
  const auto nested = [](std::size_t levels) {
    return fixture_with("/later", std::string(levels - 1, '[') + std::string(levels - 1, ']'));
  };
  EXPECT_EQ(refusal(nested(64)), "accepted");
  EXPECT_EQ(refusal(nested(65)), "a.json: nested deeper than 64 levels");
  EXPECT_EQ(refusal(std::string(1'000'000, '[')), "a.json: nested deeper than 64 levels");

  const ScratchFolder folder;
  const std::string path = folder.file("large.json", "{");
  std::filesystem::resize_file(path_of(path), kMaxResultBytes + 1);
  EXPECT_THAT([&] { read_file(path, kMaxResultBytes); },
              testing::ThrowsMessage<BadInput>(HasSubstr("maximum of 256 MB")));
}

}  // namespace
}  // namespace glclbench
