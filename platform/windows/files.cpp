#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <system_error>

#include "platform/windows/win32.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code = errno) { throw std::system_error(code, std::generic_category()); }

// It lets others read, write and replace the file meanwhile.
Descriptor open_file(const fs::path& path, DWORD access, DWORD creation, DWORD flags = 0) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileW(path.c_str(), access, kShareAll, nullptr, creation, flags, nullptr);
  if (file != INVALID_HANDLE_VALUE) {
    return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY));
  }
  set_errno_from_last_error();
  return {};
}

// Takes one of the calls that fill a buffer with a path and return its length.
std::wstring path_from(const auto& call) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(std::min(call(path.data(), kLongestPath), kLongestPath));
  return path;
}

// A device's name, such as NUL, becomes \\.\NUL.
std::wstring full_path(const std::string& path) {
  return path_from([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(wide(path).c_str(), size, buffer, nullptr);
  });
}

bool has_attribute(const fs::path& path, DWORD attribute) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

fs::path link_target(const std::string& path) {
  fs::path full = full_path(path);
  if (!has_attribute(full, FILE_ATTRIBUTE_REPARSE_POINT)) return full;
  const Descriptor file = open_file(full, 0, OPEN_EXISTING);
  if (!file) return full;
  const std::wstring target = path_from([&](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(handle_of(file.get()), buffer, size, 0);
  });
  return target.empty() ? full : fs::path(target);
}

// Unlike MoveFileExW, this replaces a file whose readers allow it. It takes NTFS.
bool rename_as_posix_does(HANDLE file, const std::wstring& target) {
  // FILE_RENAME_INFO with its flags, and FileRenameInfoEx, which MinGW's headers lack.
  struct Rename {
    DWORD flags;
    HANDLE folder;
    DWORD name_bytes;
    wchar_t name[32768];
  };
  constexpr auto kRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD kReplace = 1, kPosixSemantics = 2;
  const auto rename = std::make_unique<Rename>();
  rename->flags = kReplace | kPosixSemantics;
  rename->name_bytes =
      static_cast<DWORD>(sizeof(wchar_t) * target.copy(rename->name, std::size(rename->name) - 1));
  return SetFileInformationByHandle(file, kRenameInfoEx, rename.get(), sizeof(Rename));
}

// Never the same twice: a deleted file keeps its name for as long as a scanner has it open.
std::string draft_name() {
  static std::atomic<unsigned> count = 0;
  return fmt::format(".glclbench-{}-{}.part", GetCurrentProcessId(), ++count);
}

// A new file beside the target, removed again unless it takes the target's place.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : target_(link_target(path)), draft_(target_.parent_path() / draft_name()) {
    if (has_attribute(target_, FILE_ATTRIBUTE_DIRECTORY)) fail(EISDIR);
    if (has_attribute(target_, FILE_ATTRIBUTE_READONLY)) fail(EACCES);
    // A colon would name a hidden stream of another file.
    if (target_.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos) {
      throw std::runtime_error("Windows allows none of < > : \" | ? * in a file's name");
    }
    file_ = open_file(draft_, GENERIC_WRITE | DELETE, CREATE_ALWAYS);
    if (!file_) fail();
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { DeleteFileW(draft_.c_str()); }

  void write(std::string_view content) const {
    if (!write_all(file_.get(), content)) fail();
  }

  // Virus scanners, indexers and viewers hold a file for a moment, so this tries for two seconds.
  void commit() {
    if (_commit(file_.get()) != 0) fail();
    if (rename_as_posix_does(handle_of(file_.get()), target_.native())) return;
    file_ = {};
    for (int tries = 1; !MoveFileExW(draft_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING);
         ++tries) {
      if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) {
        set_errno_from_last_error();
        fail();
      }
      if (tries == 40) throw FileInUse();
      Sleep(50);
    }
  }

 private:
  fs::path target_;
  fs::path draft_;
  Descriptor file_;
};

}  // namespace

Descriptor open_to_read(const std::string& path) {
  if (!has_attribute(wide(path), FILE_ATTRIBUTE_DIRECTORY) || is_stream(path)) {
    return open_file(wide(path), GENERIC_READ, OPEN_EXISTING);
  }
  errno = EISDIR;
  return {};
}

bool is_stdout(const std::string& path) { return path == "-"; }

bool is_stream(const std::string& path) {
  return is_stdout(path) || full_path(path).starts_with(LR"(\\.\)");
}

bool same_place(const std::string& first, const std::string& second) {
  return CompareStringOrdinal(link_target(first).c_str(), -1, link_target(second).c_str(), -1,
                              /*bIgnoreCase=*/TRUE) == CSTR_EQUAL;
}

std::vector<std::string> files_meant_by(const std::string& argument) {
  if (base_name(argument).find_first_of("*?") == std::string::npos) return {argument};
  const std::string folder = argument.substr(0, argument.size() - base_name(argument).size());
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(wide(argument).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return {argument};
  std::vector<std::string> files;
  do {
    if (found.cFileName[0] != L'.') files.push_back(folder + utf8(found.cFileName));
  } while (FindNextFileW(search, &found));
  FindClose(search);
  if (files.empty()) return {argument};
  std::sort(files.begin(), files.end());
  return files;
}

Descriptor open_stream(const std::string& path) {
  if (is_stdout(path)) return Descriptor(_dup(1));
  return open_file(wide(path), GENERIC_WRITE, OPEN_EXISTING);
}

void replace_file(const std::string& path, std::string_view content) {
  Draft draft(path);
  draft.write(content);
  draft.commit();
}

// Opening a pipe would use it up.
void rehearse_writing(const std::string& path, std::size_t bytes) {
  if (!is_stream(path)) Draft(path).write(std::string(bytes, ' '));
}

}  // namespace glclbench
