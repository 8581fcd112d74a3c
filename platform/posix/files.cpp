#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code = errno) { throw std::system_error(code, std::generic_category()); }

// Follows links even where the last one points to a file that is not there yet.
fs::path link_target(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMaxLinks && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

// A new file beside the target, removed again unless it takes the target's place.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : target_(link_target(path)),
        draft_(target_.parent_path() / fmt::format(".glclbench-{}.part", getpid())) {
    struct stat old {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) fail(EISDIR);
    if (exists ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail();
    unlink(draft_.c_str());
    file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_) fail();
    if (exists) fchmod(file_.get(), old.st_mode & 0777);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(draft_.c_str()); }

  void write(std::string_view content) const {
    if (!write_all(file_.get(), content)) fail();
  }
  void commit() const {
    if (fsync(file_.get()) != 0 || rename(draft_.c_str(), target_.c_str()) != 0) {
      fail();
    }
  }

 private:
  fs::path target_;
  fs::path draft_;
  Descriptor file_;
};

}  // namespace

Descriptor open_to_read(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

bool is_stdout(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

bool is_stream(const std::string& path) {
  // A descriptor may lead to an ordinary file, but replacing that file would not reach it.
  const bool descriptor =
      path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
  std::error_code error;
  return is_stdout(path) || descriptor || fs::is_other(path, error);
}

bool same_place(const std::string& first, const std::string& second) {
  const auto resolved = [](const std::string& path) {
    std::error_code error;
    const fs::path full = fs::weakly_canonical(fs::absolute(link_target(path), error), error);
    return error ? fs::path(path) : full;
  };
  return resolved(first) == resolved(second);
}

std::vector<std::string> files_meant_by(const std::string& argument) { return {argument}; }

// A named pipe opens only once it has a reader. A run keeps the signals that stop it blocked, so
// the wait has to look for them.
Descriptor open_stream(const std::string& path) {
  if (is_stdout(path)) return Descriptor(dup(STDOUT_FILENO));
  constexpr int kFlags = O_WRONLY | O_APPEND | O_CLOEXEC;
  std::error_code error;
  if (!fs::is_fifo(path, error)) return Descriptor(open(path.c_str(), kFlags));
  for (;;) {
    const int file = open(path.c_str(), kFlags | O_NONBLOCK);
    if (file >= 0) fcntl(file, F_SETFL, O_APPEND);
    if (file >= 0 || errno != ENXIO) return Descriptor(file);
    if (interrupted(0.02)) throw std::runtime_error("stopped before the pipe had a reader");
  }
}

void replace_file(const std::string& path, std::string_view content) {
  const Draft draft(path);
  draft.write(content);
  draft.commit();
}

void rehearse_writing(const std::string& path, std::size_t bytes) {
  if (!is_stream(path)) {
    Draft(path).write(std::string(bytes, ' '));
  } else if (!is_stdout(path) && access(path.c_str(), W_OK) != 0) {
    fail();
  }
}

}  // namespace glclbench
