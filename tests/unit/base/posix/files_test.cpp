#include "bench/base/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "bench/base/exit_code.hpp"
#include "tests/unit/base/scratch_folder.hpp"

namespace glclbench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
namespace fs = std::filesystem;

TEST(Files, AnEndlessDeviceIsCutOff) {
  EXPECT_THAT([] { read_file("/dev/zero", 1 << 20); }, ThrowsMessage<BadInput>(HasSubstr("1 MB")));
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
  EXPECT_EQ(folder.files(), 2);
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
  EXPECT_EQ(folder.files(), 1);
}

TEST(Files, AnInputIsNotOverwrittenThroughALink) {
  const ScratchFolder folder;
  const std::string path = folder.file("a", "x");
  fs::create_symlink("a", folder.path("link"));
  EXPECT_THROW(refuse_overwrite(folder.path("link"), path), BadInput);
  EXPECT_NO_THROW(refuse_overwrite(folder.path("b"), path));
}

}  // namespace
}  // namespace glclbench
