#include "bench/measuring/plan/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace glclbench {
namespace {

std::string search_text(const GlDevice& device) {
  return fmt::format("{} ({})", device.name, device.vendor);
}

std::string search_text(const ClDevice& device) {
  // PoCL is known by a name that neither its platform nor its devices carry.
  const bool pocl = device.version.find("PoCL") != std::string::npos;
  return fmt::format("{} ({}{}{})", device.name, device.board.empty() ? "" : device.board + ", ",
                     device.platform, pocl ? ", PoCL" : "");
}

// The index of the first device that suits, or else of the best one.
int first_suiting(const auto& devices, const auto& suits) {
  const auto found = std::ranges::find_if(devices, suits);
  return found == devices.end() ? 0 : static_cast<int>(found - devices.begin());
}

std::string bare_uuid(std::string text) {
  std::erase(text, '-');
  return text.starts_with("gpu") ? text.substr(3) : text;
}

// An index, a UUID, `all`, or a part of a name, which selects every device that has it.
template <typename Device>
std::vector<int> matching(const char* option, const std::vector<std::string>& words,
                          std::span<const Device> devices) {
  std::vector<int> chosen;
  for (const std::string& typed : words) {
    const std::string word = lower_case(typed);
    const bool index = word.size() < 3 && word.find_first_not_of("0123456789") == std::string::npos;
    std::string known;
    bool found = false;
    for (int i = 0; i < std::ssize(devices); ++i) {
      const std::string text = search_text(devices[i]);
      known += fmt::format("{} {}: {}", i == 0 ? "" : ";", i, text);
      const bool by_uuid =
          !devices[i].uuid.empty() && bare_uuid(devices[i].uuid) == bare_uuid(word);
      const bool by_name = word == "all" || lower_case(text).find(word) != std::string::npos;
      if (index ? word != std::to_string(i) : !by_uuid && !by_name) continue;
      add_once(chosen, i);
      found = true;
    }
    if (found || word == "all") continue;
    throw BadInput(fmt::format("{}: no device matches '{}'. The devices are:{}", option, typed,
                               known.empty() ? " none" : known));
  }
  return chosen;
}

std::vector<int> split_devices(const RunOptions& options, std::span<const ClDevice> cl) {
  if (!options.split) return {};
  auto words =
      transformed(options.split->shares, [](auto share) { return std::to_string(share.device); });
  if (words.empty()) words = options.cl;
  if (words.empty()) words = {"all"};
  std::vector<int> devices = matching("--split", words, cl);
  if (devices.size() < 2) {
    throw BadInput(
        fmt::format("--split needs two CL devices or more, and has {}; see `glclbench devices`",
                    devices.size()));
  }
  return devices;
}

}  // namespace

std::vector<Selection> select_devices(const RunOptions& options, std::span<const GlDevice> gl,
                                      std::span<const ClDevice> cl) {
  const std::vector<int> split = split_devices(options, cl);
  std::vector<int> named = matching("--cl", options.cl, cl);
  for (const int device : split) add_once(named, device);

  std::vector<int> gl_devices = matching("--gl", options.gl, gl);
  if (gl_devices.empty()) {
    // The best one, unless a single GPU was named for OpenCL and GL has it too.
    gl_devices = {first_suiting(gl, [&](const GlDevice& device) {
      return named.size() == 1 && !device.software && same_hardware(device, cl[named.front()]);
    })};
  }
  std::vector<Selection> selections;
  for (const int index : gl_devices) {
    Selection& selection = selections.emplace_back(Selection{index, named, split});
    if (!named.empty() || cl.empty()) continue;
    selection.cl = {first_suiting(cl, std::bind_front(same_hardware, gl[index]))};
  }
  return selections;
}

}  // namespace glclbench
