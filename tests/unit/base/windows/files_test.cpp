#include "bench/base/files.hpp"

#include <gmock/gmock.h>

#include <future>

#include "bench/base/exit_code.hpp"
#include "platform/windows/win32.hpp"
#include "tests/unit/base/scratch_folder.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// As most programs open a file: others may read it, but not replace it.
Handle hold(const std::string& path) {
  return owned(CreateFileW(wide(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                           OPEN_EXISTING, 0, nullptr));
}

TEST(Files, ReplacingWaitsForAReader) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "old");
  Handle reader = hold(path);
  ASSERT_TRUE(reader);
  auto writing = std::async(std::launch::async, [&] { write_output(path, "new"); });
  EXPECT_EQ(writing.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
  reader.reset();
  writing.get();
  EXPECT_EQ(read_file(path, 99), "new");
  EXPECT_EQ(folder.files(), 1);
}

TEST(Files, AReaderThatStaysKeepsTheEarlierFile) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "old");
  const Handle reader = hold(path);
  EXPECT_THAT([&] { write_output(path, "new"); },
              ThrowsMessage<WriteError>(HasSubstr("another program has it open")));
  EXPECT_EQ(read_file(path, 99), "old");
  EXPECT_EQ(folder.files(), 1);
}

TEST(Files, WhatCannotBeReplacedIsSeenInAdvance) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "old");
  SetFileAttributesW(wide(path).c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT([&] { check_writable(path); }, ThrowsMessage<WriteError>(HasSubstr("denied")));
  SetFileAttributesW(wide(path).c_str(), FILE_ATTRIBUTE_NORMAL);
  EXPECT_THAT([&] { check_writable(folder.path("12:30.json")); },
              ThrowsMessage<WriteError>(HasSubstr("file's name")));
}

TEST(Files, NamesFollowWindows) {
  EXPECT_TRUE(is_stream("NUL"));
  EXPECT_TRUE(is_stream(R"(\\.\pipe\results)"));
  EXPECT_NO_THROW(write_output("nul", "text"));
  EXPECT_TRUE(same_output(R"(runs\Ü.JSON)", "./runs/ü.json"));
  EXPECT_FALSE(same_output("a.json", "b.json"));
}

TEST(Files, WildcardsAreExpandedInOrder) {
  const ScratchFolder folder;
  const std::vector files = {folder.file("b.json", ""), folder.file("a.json", ""),
                             folder.file("c.txt", "")};
  EXPECT_THAT(files_meant_by(folder.path("*.json")), testing::ElementsAre(files[1], files[0]));
  EXPECT_THAT(files_meant_by(folder.path("*.csv")), testing::ElementsAre(folder.path("*.csv")));
}

}  // namespace
}  // namespace glclbench
