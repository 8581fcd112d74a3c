#include "platform/posix/system_files.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

#include "platform/environment.hpp"

namespace glclbench {

std::string value_in(const std::filesystem::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t first = line.find_first_not_of(" \t\r:=\"", key.size());
    if (!line.starts_with(key) || first == std::string::npos) continue;
    return line.substr(first, line.find_last_not_of(" \t\r\"") + 1 - first);
  }
  return "";
}

std::optional<std::uint64_t> number_in(const std::filesystem::path& file, std::string_view key) {
  const std::string text = value_in(file, key);
  std::uint64_t number = 0;
  const bool read =
      std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return read ? std::optional(number) : std::nullopt;
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::vector<std::string> list_variable(const char* name, const std::string& fallback) {
  std::vector<std::string> items;
  std::istringstream stream(variable(name, fallback));
  for (std::string item; std::getline(stream, item, ':');) {
    if (!item.empty()) items.push_back(item);
  }
  return items;
}

}  // namespace glclbench
