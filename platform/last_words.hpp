// The end of what a child process has printed.
#pragma once

#include <string>
#include <string_view>

namespace glclbench {

class LastWords {
 public:
  void add(std::string_view output) {
    constexpr std::size_t kKeptBytes = 4096;
    tail_ += output;
    // Cut between words: the rest of a path would no longer be known as one.
    if (tail_.size() > kKeptBytes)
      tail_.erase(0, tail_.find_first_of(" \n", tail_.size() - kKeptBytes));
  }

  [[nodiscard]] std::string line() const {
    const std::string text = tail_.substr(0, tail_.find_last_not_of(" \r\n") + 1);
    return text.substr(text.rfind('\n') + 1);
  }

 private:
  std::string tail_;
};

}  // namespace glclbench
