// A temporary folder that goes away with the test.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace glclbench {

class ScratchFolder {
 public:
  // Its name is not ASCII, which every use of a path then has to get right.
  ScratchFolder()
      : path_(text_of(std::filesystem::temp_directory_path() /
                      path_of("glclbench-ü-" + std::to_string(std::random_device()())))) {
    std::filesystem::create_directory(path_of(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_of(path_), ignored);
  }

  [[nodiscard]] std::string path(const std::string& name = "") const { return path_ + "/" + name; }

  // Returns the file's path.
  [[nodiscard]] std::string file(const std::string& name, std::string_view content) const {
    std::ofstream(path_of(path(name)), std::ios::binary) << content;
    return path(name);
  }

  [[nodiscard]] auto files() const {
    return std::distance(std::filesystem::directory_iterator(path_of(path_)), {});
  }

 private:
  std::string path_;
};

}  // namespace glclbench
