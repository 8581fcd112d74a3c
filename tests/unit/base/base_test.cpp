#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "tests/unit/base/scratch_folder.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

auto files_in(const ScratchFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

TEST(Text, PrintableKeepsTextAndShowsControls) {
  EXPECT_EQ(printable("1920×1080 µs 🙂"), "1920×1080 µs 🙂");
  EXPECT_EQ(printable("a\x1b[2J\n\x7f"), "a\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(printable("\xc2\x9b\xe2\x80\xa8"), "\\u009b\\u2028");
}

TEST(Text, PrintableShowsBytesThatAreNotUtf8) {
  EXPECT_EQ(printable("caf\xe9"), "caf\\xe9");
  EXPECT_EQ(printable("\xc0\xaf"), "\\xc0\\xaf");                    // overlong
  EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");           // surrogate
  EXPECT_EQ(printable("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");  // past U+10FFFF
}

TEST(Text, PrintableTextNeedsNoSecondPass) {
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string bytes(random() % 12, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string once = printable(bytes);
    ASSERT_EQ(printable(once), once);
  }
}

TEST(Text, ShellWordQuotesOnlyWhereNeeded) {
  EXPECT_EQ(shell_word("0:3,1:1"), "0:3,1:1");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("$HOME x"), "'$HOME x'");
  EXPECT_EQ(shell_word("it's"), "'it'\\''s'");
}

TEST(Text, WithoutPathsKeepsLastComponents) {
  EXPECT_EQ(without_paths("cannot open '/home/ada/k.cl': gone"), "cannot open 'k.cl': gone");
  EXPECT_EQ(without_paths("GL/CL at 3 GB/s, a / b"), "GL/CL at 3 GB/s, a / b");
}

TEST(Text, WithoutPathsFindsThemInEveryGuise) {
  const std::pair<const char*, const char*> cases[] = {
      {"cc -I/home/ann/inc -isystem/opt/x/y -O2", "cc -Iinc -isystemy -O2"},
      {"-I/home/ann and /nfs/home/ann.", "-I~ and ~"},
      {"file:///home/ann/k.cl:3:1: error", "file:k.cl:3:1: error"},
      {"~ann/a ../../ann/b $HOME/c/d @/x/args", "a b d @args"},
      {"\x1b[1m/home/ann/k.cl", "\x1b[1mk.cl"},
      {"in /home/Ann Lee/k.cl, and /a/b /c/d", "in k.cl, and b d"},
      {"'/home/Ann B Lee/my k.cl' or \"/x/y", "'my k.cl' or \"y"},
      {"readback/abs-diff/rgba8/8x8/latency on H100/PCIe/SSE2",
       "readback/abs-diff/rgba8/8x8/latency on H100/PCIe/SSE2"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(without_paths(text), expected);
    EXPECT_EQ(without_paths(expected), expected);
  }
}

TEST(Text, LowerCaseTouchesOnlyAscii) { EXPECT_EQ(lower_case("RGBA16F-Ä"), "rgba16f-Ä"); }

TEST(Files, ReadsUpToTheLimitAndNoMore) {
  const ScratchFolder folder;
  const std::string content(1 << 20, '\0');
  const std::string path = folder.file("a", content);
  EXPECT_EQ(read_file(path, content.size()), content);
  EXPECT_THROW(read_file(path, content.size() - 1), BadInput);
  EXPECT_THAT([] { read_file("/dev/zero", 1 << 20); }, ThrowsMessage<BadInput>(HasSubstr("1 MB")));
}

TEST(Files, NamesWhatCannotBeRead) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { read_file(folder.path("gone"), 9); },
              ThrowsMessage<BadInput>(HasSubstr("gone: No such file")));
  EXPECT_THAT([&] { read_file(folder.path(), 1 << 20); },
              ThrowsMessage<BadInput>(HasSubstr("directory")));
}

TEST(Files, ReplacingKeepsLinksAndPermissions) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "the old content");
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, mode);
  fs::create_symlink("a", folder.path("link"));
  write_output(folder.path("link"), "new");
  EXPECT_EQ(read_file(path, 99), "new");
  EXPECT_EQ(fs::status(path).permissions(), mode);
  EXPECT_TRUE(fs::is_symlink(folder.path("link")));
  EXPECT_EQ(files_in(folder), 2);
}

TEST(Files, AFailedWriteLeavesTheEarlierFile) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{4096, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  EXPECT_THROW(check_writable(path, 8192), WriteError);
  EXPECT_THROW(write_output(path, std::string(8192, 'x')), WriteError);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(read_file(path, 99), "old");
  EXPECT_EQ(files_in(folder), 1);
}

TEST(Files, CheckingLeavesNothingBehind) {
  const ScratchFolder folder;
  check_writable(folder.path("a"), 100);
  EXPECT_THROW(check_writable(folder.path("missing/a")), WriteError);
  EXPECT_THROW(check_writable(folder.path()), WriteError);
  EXPECT_EQ(files_in(folder), 0);
}

TEST(Files, DashIsStandardOutput) {
  EXPECT_TRUE(is_stream("-"));
  EXPECT_FALSE(is_stream("result.json"));
  testing::internal::CaptureStdout();
  write_output("-", "text");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "text");
}

TEST(Files, AnInputIsNotOverwrittenUnderAnotherName) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "x");
  fs::create_symlink("a", folder.path("link"));
  EXPECT_THROW(refuse_overwrite(folder.path("link"), path), BadInput);
  EXPECT_NO_THROW(refuse_overwrite(folder.path("b"), path));
}

}  // namespace
}  // namespace glclbench
