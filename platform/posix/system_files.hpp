// The small text files under /proc, /sys and /etc. One that is missing reads as empty.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

// The rest of the first line that starts with `key`, without the punctuation around it.
std::string value_in(const std::filesystem::path& file, std::string_view key = "");
// The number with which that value starts.
std::optional<std::uint64_t> number_in(const std::filesystem::path& file,
                                       std::string_view key = "");

// The entries of a folder, sorted.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

// The entries of a variable such as PATH, without the empty ones.
std::vector<std::string> list_variable(const char* name, const std::string& fallback = "");

}  // namespace glclbench
