#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "platform/load.hpp"
#include "platform/posix/system_files.hpp"

namespace glclbench {
namespace {

// The sum of the numbers `first` to `last` among the words of a text, counted from 0.
double sum_of_fields(const std::string& text, int first, int last) {
  std::istringstream words(text);
  double sum = 0;
  std::string word;
  for (int field = 0; field <= last && words >> word; ++field) {
    if (field >= first) sum += std::atof(word.c_str());
  }
  return sum;
}

// utime, stime, cutime and cstime. They come after the program's name, which may hold anything.
double ticks_used(const std::filesystem::path& process) {
  const std::string stat = value_in(process / "stat");
  return sum_of_fields(stat.substr(stat.rfind(')') + 1), 11, 14);
}

}  // namespace

CpuCounters read_cpu_counters(int worker, const std::filesystem::path& root) {
  const auto tick_s = 1.0 / static_cast<double>(sysconf(_SC_CLK_TCK));
  const std::filesystem::path process = root / "proc" / std::to_string(worker);
  CpuCounters counters{
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::ifstream lines(root / "proc/stat");
  std::string line;
  std::getline(lines, line);  // all CPUs together
  while (std::getline(lines, line) && line.starts_with("cpu")) {
    // A sandbox may list CPUs and count nothing.
    if (!CPU_ISSET(std::atoi(&line[3]), &allowed) || sum_of_fields(line, 1, 5) == 0) continue;
    ++counters.cpus;
    counters.idle_s += sum_of_fields(line, 4, 5) * tick_s;  // idle, and waiting for a disk
  }
  counters.own_s = (ticks_used(root / "proc/self") + ticks_used(process)) * tick_s;
  for (const auto& thread : entries_of(process / "task")) {
    counters.waited_s[std::atoi(thread.filename().c_str())] =
        sum_of_fields(value_in(thread / "schedstat"), 1, 1) / 1e9;
  }
  return counters;
}

bool draws_the_desktop(int pid, const std::filesystem::path& root) {
  // The starts of names, of which the kernel keeps 15 letters.
  constexpr std::array kNames = {"Xorg",   "Xwayland", "Xvfb",        "Xvnc",    "gnome-shell",
                                 "mutter", "kwin",     "plasmashell", "xfwm4",   "cinnamon",
                                 "marco",  "compiz",   "picom",       "weston",  "sway",
                                 "niri",   "Hyprland", "cosmic-comp", "wayfire", "labwc"};
  const std::string name = value_in(root / fmt::format("proc/{}/comm", pid));
  return name == "X" || std::any_of(kNames.begin(), kNames.end(),
                                    [&](const char* start) { return name.starts_with(start); });
}

}  // namespace glclbench
