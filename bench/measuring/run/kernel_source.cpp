#include "bench/measuring/run/kernel_source.hpp"

#include <fmt/format.h>

#include <charconv>
#include <sstream>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/measuring/options/names.hpp"
#include "strategies/programs/program.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = 1 << 20, kMaxTextBytes = 16 << 20;
constexpr std::size_t kMaxDepth = 200;

// The line with spaces for its comments. `within` says whether a comment is open.
std::string without_comments(std::string line, bool& within) {
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view two = std::string_view(line).substr(at, 2);
    if (quote != 0) {
      if (line[at] == quote) quote = 0;
      if (line[at] == '\\') ++at;
    } else if (two == (within ? "*/" : "/*")) {
      within = !within;
      line.replace(at++, 2, "  ");
    } else if (within) {
      line[at] = ' ';
    } else if (two == "//") {
      line.resize(at);
    } else if (line[at] == '"' || line[at] == '\'') {
      quote = line[at];
    }
  }
  return line;
}

// What follows `#name` in a line of code.
std::optional<std::string_view> operand_of(std::string_view name, std::string_view code) {
  code = trimmed(code);
  if (!code.starts_with('#')) return std::nullopt;
  code = trimmed(code.substr(1));
  if (!code.starts_with(name)) return std::nullopt;
  return trimmed(code.substr(name.size()));
}

}  // namespace

KernelSource::KernelSource(const std::string& path, const std::vector<std::string>& folders)
    : folders_(transformed(folders, path_of)) {
  folders_.insert(folders_.begin(), path_of(path).parent_path());
  folders_.emplace_back();
  files_.push_back({path, read_file(path, kMaxFileBytes)});
  if (as_utf8(files_.front().bytes).empty())
    throw BadInput(path + ": the file is empty; --kernel takes OpenCL C source text");
  add_file(0);
}

std::size_t KernelSource::index_of(const fs::path& path) {
  std::error_code ignored;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (fs::equivalent(path_of(files_[index].path), path, ignored)) return index;
  }
  files_.push_back({text_of(path), read_file(text_of(path), kMaxFileBytes)});
  return files_.size() - 1;
}

void KernelSource::add_line(std::string_view line, Place place) {
  text_.append(line).push_back('\n');
  places_.push_back(place);
  if (text_.size() <= kMaxTextBytes && open_.size() <= kMaxDepth) return;
  throw BadInput(fmt::format("{}: with its headers it is over {} MB, or over {} files deep",
                             files_.front().path, kMaxTextBytes >> 20, kMaxDepth));
}

void KernelSource::add_file(std::size_t file) {
  const std::string text = as_utf8(files_[file].bytes);
  if (text.find('\0') != std::string::npos)
    throw BadInput(files_[file].path + ": the file is binary; --kernel takes OpenCL C source text");
  open_.push_back(file);
  std::istringstream lines(text);
  Place place{file, 0};
  bool in_comment = false;
  int guards = 0;
  for (std::string line; std::getline(lines, line);) {
    ++place.line;
    const std::string code = without_comments(line, in_comment);
    const std::optional<std::string_view> header = operand_of("include", code);
    const bool once = operand_of("pragma", code) == "once";
    if (!header && !once) {
      add_line(line, place);
      continue;
    }
    // The comments around the directive stay, since they may go on in other lines.
    const std::string_view directive = trimmed(code);
    const std::size_t start = directive.data() - code.data();
    add_line(line.substr(0, start), place);
    if (once) {
      add_line(fmt::format("#ifndef GLCL_ONCE_{}", file), place);
      add_line(fmt::format("#define GLCL_ONCE_{}", file), place);
      ++guards;
    } else if (header->size() < 2 || (header->front() != '"' && header->front() != '<')) {
      add_line("#error write the header's name out, so that it can be found beside the file",
               place);
    } else if (!add_header(header->substr(1, header->size() - 2), header->front() == '"', place)) {
      add_line(directive, place);
    }
    add_line(line.substr(start + directive.size()), place);
  }
  for (; guards > 0; --guards) add_line("#endif", place);
  open_.pop_back();
}

// Only the compiler knows whether an #if skips the line, so a missing header is left to its #error.
bool KernelSource::add_header(std::string_view name, bool quoted, Place from) {
  std::vector<fs::path> folders = folders_;
  folders.insert(folders.begin(), path_of(files_[from.file].path).parent_path());
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    const fs::path path = folder / path_of(name);
    if (!fs::is_regular_file(path, ignored)) continue;
    const std::size_t header = index_of(path);
    // A header that comes back to itself has a guard, or could never be compiled.
    if (!contains(open_, header)) add_file(header);
    return true;
  }
  if (!quoted) return false;
  add_line(fmt::format("#error \"{}\" is not beside the file, or in a folder of -I", name), from);
  return true;
}

std::string KernelSource::located(std::string line) const {
  for (std::size_t at = 0; (at = line.find(kUserPlace, at)) != std::string::npos;) {
    std::size_t number = 0;
    const char* end =
        std::from_chars(&line[at + kUserPlace.size()], line.data() + line.size(), number).ptr;
    if (number == 0) {
      ++at;
      continue;
    }
    const Place place = places_[std::min(number, places_.size()) - 1];
    const std::string own = fmt::format("{}:{}", files_[place.file].path, place.line);
    line.replace(at, end - &line[at], own);
    at += own.size();
  }
  return line;
}

}  // namespace glclbench
