// How far a run has come, on standard error.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "platform/terminal.hpp"

namespace glclbench {

// Decides what to write, given the time and the terminal's width. Each function returns the bytes.
class ProgressText {
 public:
  // No `columns`: the output is not a terminal.
  std::string update(double fraction_done, std::string_view what, double elapsed_s,
                     std::optional<std::size_t> columns);
  std::string message(std::string_view line);
  std::string finish();

 private:
  [[nodiscard]] std::string wipe() const;

  std::string bar_;  // as it stands on the screen
  double drawn_at_s_ = 0;
  int tenths_said_ = -1;
};

// In a terminal, a bar that is redrawn in place; otherwise a plain line every tenth of the way.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { write_to_stderr(text_.finish()); }  // removes the bar

  void update(double fraction_done, std::string_view what);
  // A line that stays, above the bar.
  void message(std::string_view line) { write_to_stderr(text_.message(line)); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  ProgressText text_;
};

}  // namespace glclbench
