// Saving, loading and looking at images in the tests.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/measuring/images/images.hpp"
#include "tests/unit/base/scratch_folder.hpp"
#include "tests/unit/images/encoders.hpp"

namespace glclbench {

using testing::HasSubstr;

template <typename Value>
Image image_of(const char* format, const std::vector<Value>& values) {
  const Format named = format_named(format);
  Image image(named, {static_cast<int>(values.size()) / named.channels, 1});
  std::memcpy(image.bytes.data(), values.data(), image.bytes.size());
  return image;
}

template <typename Value>
std::vector<Value> stored(const Image& image) {
  std::vector<Value> values(image.bytes.size() / sizeof(Value));
  std::memcpy(values.data(), image.bytes.data(), image.bytes.size());
  return values;
}

inline Values values_of(const Image& image) {
  const auto widened = [](const auto& values) { return Values(values.begin(), values.end()); };
  return image.format.channel_bytes == 1 ? widened(stored<std::uint8_t>(image))
                                         : widened(stored<std::uint16_t>(image));
}

class Images : public testing::Test {
 protected:
  std::string saved(const std::string& content, const std::string& name = "a.png") {
    return scratch_.file(name, content);
  }

  Image loaded(const std::string& content) { return load_image_pair(saved(content), "").input; }
  Values decoded(const std::string& content) { return values_of(loaded(content)); }

  static std::string refusal(const std::string& input, const std::string& reference) {
    try {
      load_image_pair(input, reference);
    } catch (const BadInput& error) {
      return error.what();
    }
    return "(accepted)";
  }

  std::string refusal_of(const std::string& content) {
    const std::string path = saved(content);
    return refusal(path, path);
  }

  // The values that come back, after the file's bit depth and colour type.
  Values written(const Image& image) {
    write_png(folder_ + "out.png", image);
    const std::string file = read_file(folder_ + "out.png", 1 << 20);
    Values values = decoded(file);
    values.insert(values.begin(), {file.at(24), file.at(25)});
    return values;
  }

  const ScratchFolder scratch_;
  const std::string folder_ = scratch_.path();
};

}  // namespace glclbench
