#include "bench/base/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "bench/base/exit_code.hpp"
#include "bench/base/text.hpp"
#include "platform/interrupts.hpp"
#include "platform/terminal.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;

WriteError write_error(const std::string& path, const std::exception& cause) {
  WriteError error{
      fmt::format("cannot write {}: {}", path == "-" ? "to standard output" : path, cause.what())};
  error.in_use = dynamic_cast<const FileInUse*>(&cause) != nullptr;
  return error;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const auto too_large = [&] {
    return BadInput(fmt::format("{}: larger than the maximum of {} MB", path, max_bytes >> 20));
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path_of(path), error);
  if (!error && size > max_bytes) throw too_large();
  std::string content;
  content.reserve(error ? 0 : size);
  std::array<char, 1 << 16> block{};
  for (const Descriptor file = open_to_read(path); file;) {
    const std::size_t count = read_up_to(file.get(), block.data(), block.size());
    if (count < block.size() && errno != 0) break;
    if (content.size() + count > max_bytes) throw too_large();
    content.append(block.data(), count);
    if (count < block.size()) return content;
  }
  throw BadInput(fmt::format("{}: {}", path, std::generic_category().message(errno)));
}

bool same_output(const std::string& first, const std::string& second) {
  if (is_stdout(first) || is_stdout(second)) return is_stdout(first) && is_stdout(second);
  return same_place(first, second);
}

void check_writable(const std::string& path, std::size_t bytes) try {
  rehearse_writing(path, bytes);
} catch (const std::runtime_error& error) {
  throw write_error(path, error);
}

void write_output(const std::string& path, std::string_view content) try {
  if (!is_stream(path)) return replace_file(path, content);
  const Descriptor file = open_stream(path);
  if (file && write_to_reader(file.get(), content)) return;
  // A reader that has seen enough, such as `head`, is no failure.
  if (errno == EPIPE && is_stdout(path)) return;
  if (errno == EINTR) throw std::runtime_error("stopped while its reader took nothing");
  throw std::system_error(errno, std::generic_category());
} catch (const std::runtime_error& error) {
  throw write_error(path, error);
}

void complain(std::string_view message) {
  write_to_stderr(fmt::format("glclbench: {}\n", printable(message)));
}

void refuse_overwrite(const std::string& output, const std::string& input) {
  std::error_code error;
  if (!is_stream(output) && fs::equivalent(path_of(output), path_of(input), error)) {
    throw BadInput(
        fmt::format("writing {} would replace the input {}; choose another name", output, input));
  }
}

}  // namespace glclbench
