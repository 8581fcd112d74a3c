// Reading EXR through OpenEXR.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfXdr.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "bench/base/text.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/images.hpp"

namespace glclbench {
namespace {

// OpenEXR seeks, and a pipe cannot: this keeps what has been read.
class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(ImageSource& source) : Imf::IStream(""), source_(source) {}

  bool read(char* target, int count) override {
    const auto wanted = static_cast<std::size_t>(count);
    while (position_ > kept_.size() || wanted > kept_.size() - position_) {
      const auto bytes = source_.take(SIZE_MAX);
      if (bytes.empty()) throw Iex::InputExc("no more data");
      kept_.append(bytes.begin(), bytes.end());
    }
    position_ += kept_.copy(target, wanted, position_);
    return true;
  }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

 private:
  ImageSource& source_;
  std::string kept_;
  std::uint64_t position_ = 0;
};

class ExrDecoder final : public ImageDecoder {
 public:
  explicit ExrDecoder(ImageSource& source) : source_(source), stream_(source) {}

  // Opening the file would already take memory in proportion to its size.
  Size read_header() override {
    guarded([this] {
      int version = 0;
      stream_.seekg(4);
      Imf::Xdr::read<Imf::StreamIO>(stream_, version);
      header_.readFrom(stream_, version);
    });
    const Imath::Box2i& window = header_.dataWindow();
    if (window.isEmpty()) source_.refuse_damaged("EXR", "it has no pixels");
    const auto side = [](std::int64_t first, std::int64_t last) {
      return static_cast<int>(std::min<std::int64_t>(last - first + 1, INT_MAX));
    };
    return size_ = {side(window.min.x, window.max.x), side(window.min.y, window.max.y)};
  }

  Image read_pixels() override {
    const std::array<std::string, 4> names = channel_names();
    const bool grey = names[1].empty();
    Image image(format_named("rgba32f"), size_);
    bool halves = true;
    guarded([&] {
      Imf::FrameBuffer slices;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (names.at(i).empty()) continue;
        const Imf::Channel* channel = header_.channels().findChannel(names.at(i));
        halves &= channel == nullptr || channel->type == Imf::HALF;
        slices.insert(
            names.at(i),
            Imf::Slice::Make(Imf::FLOAT, image.row(0) + i * sizeof(float), header_.dataWindow(),
                             image.format.pixel_bytes(), image.row_bytes(), 1, 1, i == 3 ? 1 : 0));
      }
      stream_.seekg(0);
      Imf::InputFile file(stream_);
      file.setFrameBuffer(slices);
      file.readPixels(header_.dataWindow().min.y, header_.dataWindow().max.y);
    });
    for (std::size_t at = 0; grey && at < image.bytes.size(); at += image.format.pixel_bytes()) {
      for (const std::size_t channel : {1, 2}) {
        std::memcpy(&image.bytes[at + channel * sizeof(float)], &image.bytes[at], sizeof(float));
      }
    }
    if (halves) return converted(image, format_named("rgba16f"));
    return image;
  }

 private:
  // Those to read as R, G, B and A. A lone channel, such as Y or Z, is grey, and leaves two empty.
  [[nodiscard]] std::array<std::string, 4> channel_names() const {
    std::vector<std::string> names;
    for (auto at = header_.channels().begin(); at != header_.channels().end(); ++at) {
      names.emplace_back(at.name());
    }
    if (names.size() > 1) std::erase(names, "A");
    if (names.size() == 1) return {names[0], "", "", names[0] == "A" ? "none" : "A"};
    if (std::find(names.begin(), names.end(), "R") != names.end()) return {"R", "G", "B", "A"};
    source_.refuse(fmt::format("this EXR file has the channels {}; save it with R, G and B, or one",
                               printable(fmt::format("{}", fmt::join(names, ", ")))));
  }

  template <typename Calls>
  void guarded(const Calls& calls) try {
    calls();
  } catch (const std::exception& error) {
    source_.refuse_damaged("EXR", error.what());
  }

  ImageSource& source_;
  ExrStream stream_;
  Imf::Header header_;
  Size size_;
};

}  // namespace

std::unique_ptr<ImageDecoder> exr_decoder(ImageSource& source) {
  return std::make_unique<ExrDecoder>(source);
}

}  // namespace glclbench
