// Files, pipes and devices by their paths. Those functions that write throw std::system_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"

namespace glclbench {

// On failure the descriptor is false, and errno has the cause.
Descriptor open_to_read(const std::string& path);

// "-", or one of the system's names for standard output.
bool is_stdout(const std::string& path);

// Whether `path` is something that can be written only once: a descriptor, a pipe or a device.
bool is_stream(const std::string& path);

// Follows links even where the last one points to a file that is not there yet.
std::filesystem::path link_target(std::filesystem::path path);

// Writes a stream in place. Replaces any other file in one step, or leaves it as it was.
void write_file(const std::string& path, std::string_view content);

// Throws if write_file() can already be seen to fail for that many bytes. Changes nothing.
void rehearse_writing(const std::string& path, std::size_t bytes);

}  // namespace glclbench
