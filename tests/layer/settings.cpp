#include "tests/layer/settings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <vector>

#include "tests/layer/formats.hpp"
#include "tests/layer/messages.hpp"

namespace glclbench::layer {
namespace {

struct KindName {
  std::string_view name;
  FaultKind kind;
  bool sees_textures;
};

constexpr std::array kKinds = {
    KindName{"crash", FaultKind::kCrash, true},
    KindName{"abort", FaultKind::kAbort, true},
    KindName{"hang", FaultKind::kHang, true},
    KindName{"babble", FaultKind::kBabble, true},
    KindName{"error", FaultKind::kError, true},
    KindName{"stale", FaultKind::kStale, true},
    KindName{"zeros", FaultKind::kZeros, true},
    KindName{"swapped", FaultKind::kSwapped, true},
    KindName{"tiled", FaultKind::kTiled, true},
    KindName{"flipped", FaultKind::kFlipped, true},
    KindName{"wrong-part", FaultKind::kWrongPart, true},
    KindName{"drop-release", FaultKind::kDropRelease, true},
    KindName{"last-pixel", FaultKind::kLastPixel, true},
    KindName{"no-memory", FaultKind::kNoMemory, true},
    KindName{"crash-release", FaultKind::kCrashRelease, true},
    KindName{"broken-kernel", FaultKind::kBrokenKernel, true},
    KindName{"crash-listing", FaultKind::kCrashListing, false},
    KindName{"hang-listing", FaultKind::kHangListing, false},
    KindName{"context-9999", FaultKind::kContext9999, false},
    KindName{"hang-context", FaultKind::kHangContext, false},
    KindName{"null-entry", FaultKind::kNullEntry, false},
    KindName{"drop-write", FaultKind::kDropWrite, false},
    KindName{"drop-read", FaultKind::kDropRead, false},
    KindName{"slow", FaultKind::kSlow, false},
    KindName{"spin", FaultKind::kSpin, false},
    KindName{"crash-exit", FaultKind::kCrashExit, false},
};

// One `key` or `key=value` of a comma-separated list.
struct Item {
  std::string text;
  std::string key;
  std::string value;

  [[nodiscard]] std::uint64_t number() const {
    std::uint64_t result = 0;
    const char* last = value.data() + value.size();
    const auto [end, error] = std::from_chars(value.data(), last, result);
    if (error != std::errc() || end != last) die("'" + text + "' needs a whole number");
    return result;
  }
};

std::vector<Item> split(std::string_view list) {
  std::vector<Item> items;
  while (!list.empty()) {
    const std::string text(list.substr(0, list.find(',')));
    list.remove_prefix(std::min(text.size() + 1, list.size()));
    if (text.empty()) continue;
    const std::string key = text.substr(0, text.find('='));
    items.push_back({text, key, text.substr(std::min(key.size() + 1, text.size()))});
  }
  return items;
}

}  // namespace

Options parse_options(std::string_view text) {
  Options options;
  for (const Item& item : split(text)) {
    if (item.text == "bgra") {
      options.bgra = true;
    } else if (item.text == "srgb") {
      options.srgb = true;
    } else if (item.text == "unlisted") {
      options.unlisted = true;
    } else if (item.text == "no-rgb8") {
      options.no_rgb8 = true;
    } else if (item.text == "no-mip") {
      options.no_mip = true;
    } else if (item.text == "glx-only") {
      options.glx_only = true;
    } else if (item.text == "gl-event") {
      options.gl_event = true;
    } else if (item.text == "egl-event") {
      options.egl_event = true;
    } else if (item.text == "sync-fd") {
      options.sync_fd = true;
    } else if (item.text == "dma-buf=khr" || item.text == "dma-buf=arm") {
      options.dma_buf = item.value;
    } else if (item.text == "no-line") {
      options.no_line = true;
    } else if (item.text == "sorted-kernels") {
      options.sorted_kernels = true;
    } else if (item.key == "max-alloc") {
      options.max_alloc = item.number();
    } else if (item.key == "max-image") {
      options.max_image = item.number();
    } else if (item.key == "free-memory") {
      options.free_memory = item.number();
    } else if (item.key == "helper") {
      options.helper_seconds = item.number();
    } else if (item.key == "gpus") {
      options.gpus = parse_gpus(item.value);
    } else if (item.key == "log" && !item.value.empty()) {
      options.log = item.value;
    } else {
      die("unknown option '" + item.text + "' in GLCLBENCH_LAYER");
    }
  }
  return options;
}

Fault parse_fault(std::string_view text) {
  const std::vector<Item> items = split(text);
  if (items.empty()) return {};
  const std::string& name = items.front().text;
  const auto* kind = std::find_if(kKinds.begin(), kKinds.end(),
                                  [&](const KindName& known) { return known.name == name; });
  if (kind == kKinds.end()) die("unknown fault '" + name + "' in GLCLBENCH_FAULT");

  Fault fault{kind->kind};
  const bool delays = fault.kind == FaultKind::kSlow || fault.kind == FaultKind::kSpin;
  const bool drops = name == "stale" || name.starts_with("drop-");
  for (const Item& item : std::span(items).subspan(1)) {
    if (item.key == "format" && kind->sees_textures) {
      if (!is_format_name(item.value)) die("unknown '" + item.text + "' in GLCLBENCH_FAULT");
      fault.format = item.value;
    } else if (item.key == "width" && kind->sees_textures) {
      fault.width = item.number();
    } else if (item.key == "platform") {
      fault.platform = item.value;
    } else if (item.key == "min-bytes") {
      fault.min_bytes = item.number();
    } else if (item.key == "process") {
      fault.process = item.number();
    } else if (item.key == "counter") {
      fault.counter = item.value;
    } else if (item.key == "say") {
      fault.say = item.value;
    } else if (item.key == "part" && fault.kind == FaultKind::kWrongPart) {
      fault.part = item.number();
    } else if ((item.key == "at" || item.key == "bytes") && drops) {
      (item.key == "at" ? fault.at : fault.bytes) = item.number();
    } else if (item.key == "after") {
      fault.after = item.number();
    } else if (item.key == "count") {
      fault.count = item.number();
    } else if (item.key == "us" && delays) {
      fault.microseconds = item.number();
    } else {
      die("the fault " + name + " does not take '" + item.text + "'");
    }
  }
  if (delays && fault.microseconds == 0) die("the fault " + name + " needs us=N");
  if (fault.at > 0 && fault.bytes == 0) die("at=N needs bytes=N");
  if (fault.process > 0 && fault.counter.empty()) die("process=N needs counter=FILE");
  return fault;
}

}  // namespace glclbench::layer
