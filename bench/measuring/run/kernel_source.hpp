// A user's kernel file as one text, with each header in the place of its #include. Every driver
// then compiles the same text, and that text is the one that was hashed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace glclbench {

class KernelSource {
 public:
  struct File {
    std::string path, bytes;
  };

  KernelSource() = default;
  // A header is looked for beside the file that names it, beside the kernel, in `folders`, and in
  // the current folder. Throws BadInput, naming the file and the cause.
  KernelSource(const std::string& path, const std::vector<std::string>& folders);

  [[nodiscard]] const std::string& text() const { return text_; }
  // The kernel's own, and then each header once.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }

  // A line of a compiler's log, with the user's files and lines for its places in text().
  [[nodiscard]] std::string located(std::string line) const;

 private:
  struct Place {
    std::size_t file;
    int line;
  };

  std::size_t index_of(const std::filesystem::path& path);
  void add_file(std::size_t file);
  // False if the compiler is left to find it.
  bool add_header(std::string_view name, bool quoted, Place from);
  void add_line(std::string_view line, Place place);

  std::vector<std::filesystem::path> folders_;
  std::vector<File> files_;
  std::vector<std::size_t> open_;  // the files that are being added
  std::string text_;
  std::vector<Place> places_;  // of each line of the text
};

}  // namespace glclbench
