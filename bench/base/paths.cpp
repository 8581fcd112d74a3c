// Paths in what drivers say, which would put the user's name and folders into a shared file.
#include <algorithm>
#include <array>
#include <cctype>

#include "bench/base/text.hpp"

namespace glclbench {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr const char* kSlashes = "/\\";

// Such as C:\ or C:/ at the start of the text.
bool has_drive(std::string_view text) {
  return text.size() > 2 && std::isalpha(static_cast<unsigned char>(text[0])) != 0 &&
         text[1] == ':' && text.find_first_of(kSlashes, 2) == 2;
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t\r\n\"'`()[]{}<>=,;:|"));
}

// Where a path starts in the word. Names such as GB/s, H100/PCIe or a case's hold none.
std::size_t path_in(std::string_view word) {
  if (word.starts_with("\\\\")) return 0;  // on a network share
  const std::size_t slash = word.find('/');
  if (slash == kNowhere || word.size() < 2) return kNowhere;
  if (slash == 0 || word.find_first_of("~.$") == 0) return 0;
  const auto before = static_cast<unsigned char>(word[slash - 1]);
  if (word.front() == '-' || std::isalnum(before) == 0) return slash;
  // Glued to other text, such as a colour code, it is known by its first folder.
  constexpr std::array kFolders = {"/home/", "/Users/", "/root/",  "/tmp/", "/usr/", "/opt/",
                                   "/var/",  "/mnt/",   "/media/", "/srv/", "/run/"};
  const auto holds = [&](const char* folder) { return word.find(folder) != kNowhere; };
  return std::ranges::any_of(kFolders, holds) ? slash : kNowhere;
}

// The path with which the text starts. Its folders may have spaces in their names.
std::string_view first_path(std::string_view text, char before) {
  const std::size_t quote = text.find(before);
  if ((before == '"' || before == '\'') && quote < text.find('\n')) return text.substr(0, quote);
  std::size_t end = first_word(text).size();
  while (text.substr(end).starts_with(' ')) {
    const std::string_view next = first_word(text.substr(end + 1));
    if (next.find_first_of(kSlashes) == kNowhere || next.starts_with('\\') ||
        path_in(next) != kNowhere)
      break;
    end += 1 + next.size();
  }
  return text.substr(0, end);
}

}  // namespace

std::string without_paths(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    // An option may be glued to a drive, as in -IC:\include.
    const std::size_t option =
        text.starts_with('-') && has_drive(text.substr(std::min<std::size_t>(2, text.size()))) ? 2
                                                                                               : 0;
    const bool drive = has_drive(text.substr(option));
    if (drive) {
      result += text.substr(0, option);
      text.remove_prefix(option + 2);
    }
    const std::string_view word = first_word(text);
    const std::size_t start = drive ? 0 : path_in(word);
    const std::size_t plain = start != kNowhere ? start : std::max<std::size_t>(word.size(), 1);
    result += text.substr(0, plain);
    text.remove_prefix(plain);
    if (start == kNowhere) continue;
    const std::string_view path = first_path(text, result.empty() ? ' ' : result.back());
    const std::string_view folder = path.substr(0, path.find_last_of(kSlashes) + 1);
    // The last component of a home folder is the user's name.
    const bool home =
        folder.ends_with("/home/") || folder.ends_with("/Users/") || folder.ends_with("\\Users\\");
    result += home ? "~" : path.substr(folder.size());
    text.remove_prefix(path.size());
  }
  return result;
}

}  // namespace glclbench
