// Files, pipes and devices by their paths. Those functions that write throw std::runtime_error.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"

namespace glclbench {

// Paths are UTF-8 text. std::filesystem takes a std::string for that only on some systems.
inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}
inline std::string base_name(std::string_view path) { return text_of(path_of(path).filename()); }

// On failure the descriptor is false, and errno has the cause.
Descriptor open_to_read(const std::string& path);

// "-", or one of the system's names for standard output.
bool is_stdout(const std::string& path);

// Whether `path` is something that can be written only once: a descriptor, a pipe or a device.
bool is_stream(const std::string& path);

// Whether the two paths lead to one place, which need not exist yet.
bool same_place(const std::string& first, const std::string& second);

// Expands `*` and `?` where the system's shells leave that to the program. An argument that matches
// nothing stays as it is.
std::vector<std::string> files_meant_by(const std::string& argument);

// Windows does not replace a file that another program has open, unless that program allows it.
struct FileInUse : std::runtime_error {
  FileInUse() : std::runtime_error("another program has it open") {}
};

// For writing in place. On failure the descriptor is false, and errno has the cause.
Descriptor open_stream(const std::string& path);
// Replaces a file that is no stream in one step, or leaves it as it was.
void replace_file(const std::string& path, std::string_view content);

// Throws if writing can already be seen to fail for that many bytes. Changes nothing.
void rehearse_writing(const std::string& path, std::size_t bytes);

}  // namespace glclbench
