#include <gmock/gmock.h>

#include <random>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/text.hpp"
#include "tests/unit/base/scratch_folder.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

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
  EXPECT_EQ(shell_word("0:3,1:1", Shell::kPosix), "0:3,1:1");
  EXPECT_EQ(shell_word("", Shell::kPosix), "''");
  EXPECT_EQ(shell_word("$HOME x", Shell::kPosix), "'$HOME x'");
  EXPECT_EQ(shell_word("it's", Shell::kPosix), "'it'\\''s'");
}

TEST(Text, AWindowsWordIsTextToBothShells) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(C:\runs\a.png)", R"(C:\runs\a.png)"},
      {"", R"("")"},
      {"0:3,1:1", R"("0:3,1:1")"},
      {"./ü 日 & it's.png", R"("./ü 日 & it's.png")"},
      {R"(my runs\)", R"("my runs\\")"},
      {"./%PATH%$(x).png", R"x("./"%"PATH"%""$"(x).png")x"},
      {"a\"`\n”", R"("a????")"}};
  for (const auto& [text, word] : cases) EXPECT_EQ(shell_word(text, Shell::kWindows), word);
}

TEST(Text, AValueInPartsIsJoinedToItsOption) {
  EXPECT_EQ(shell_option("input", "a b", Shell::kWindows), R"(--input "a b")");
  EXPECT_EQ(shell_option("input", "./$a", Shell::kWindows), R"(--input="./"$"a")");
  EXPECT_EQ(shell_option("input", "%a", Shell::kWindows), R"(--input=""%"a")");
  EXPECT_EQ(shell_option("input", "-a.png", Shell::kWindows), "--input=-a.png");
  EXPECT_EQ(shell_option("input", "./$a", Shell::kPosix), "--input './$a'");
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
      {R"(C:\Users\Ann Lee\Temp\k.cl:3:1: error)", "k.cl:3:1: error"},
      {R"(in "d:\my work\k 2.cl", C:/Users/ann and C:\Users\ann)", R"(in "k 2.cl", ~ and ~)"},
      {R"(-IC:\Users\ann\inc \\server\ann\a.dll \n at 3:1)", R"(-Iinc a.dll \n at 3:1)"},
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
}

TEST(Files, NamesWhatCannotBeRead) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { read_file(folder.path("gone"), 9); },
              ThrowsMessage<BadInput>(HasSubstr("gone: No such file")));
  EXPECT_THAT([&] { read_file(folder.path(), 1 << 20); },
              ThrowsMessage<BadInput>(HasSubstr("directory")));
}

TEST(Files, CheckingLeavesNothingBehind) {
  const ScratchFolder folder;
  check_writable(folder.path("a"), 100);
  EXPECT_THROW(check_writable(folder.path("missing/a")), WriteError);
  EXPECT_THROW(check_writable(folder.path()), WriteError);
  EXPECT_EQ(folder.files(), 0);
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
  const std::string path = folder.file("日", "x");
  EXPECT_THROW(refuse_overwrite(folder.path("./日"), path), BadInput);
  EXPECT_NO_THROW(refuse_overwrite(folder.path("b"), path));
}

TEST(Files, BytesStayAsTheyAre) {
  const ScratchFolder folder;
  const std::string path = folder.file("ü 日.json", "the old content");
  write_output(path, "a\nb\r\n\x1a.");
  EXPECT_EQ(read_file(path, 99), "a\nb\r\n\x1a.");
  EXPECT_EQ(base_name(path), "ü 日.json");
  EXPECT_EQ(folder.files(), 1);
}

}  // namespace
}  // namespace glclbench
