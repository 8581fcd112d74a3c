// Reading EXR through OpenEXR.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVersion.h>
#include <ImfXdr.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <cstdint>
#include <cstring>
#include <map>
#include <new>
#include <string>
#include <vector>

#include "bench/base/text.hpp"
#include "bench/measuring/images/decoder.hpp"
#include "bench/measuring/images/images.hpp"

namespace glclbench {
namespace {

// OpenEXR seeks, and a pipe cannot, so this only peeks.
class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(ImageSource& source) : Imf::IStream(""), source_(source) {}

  // OpenEXR 3.3.0 to 3.3.2 ask for more than a small file holds, catch the exception, and go on
  // with what has been delivered.
  bool read(char* target, int count) override {
    if (count < 0 || position_ > INT64_MAX)
      throw Iex::InputExc("a length or an offset is negative");
    const std::size_t end = position_ + count;
    const std::string_view bytes = source_.peek(end);
    if (position_ < bytes.size()) position_ += bytes.copy(target, count, position_);
    if (bytes.size() == end) return true;
    missed_ = end;
    throw Iex::InputExc("no more data");
  }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

  // The length that a read has wanted the file to have, in vain; or 0.
  [[nodiscard]] std::size_t missed() const { return missed_; }

 private:
  ImageSource& source_;
  std::uint64_t position_ = 0;
  std::size_t missed_ = 0;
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
      while (skip_attributes() && Imf::isMultiPart(version)) {
      }
      stream_.seekg(8);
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
    const Channels names = channel_names();
    const bool grey = names[0] == names[1] && !names[0].empty();
    Image image = unfilled_image(format_named("rgba32f"), size_);
    const bool halves = std::all_of(names.begin(), names.end(), [&](const std::string& name) {
      const Imf::Channel* channel = header_.channels().findChannel(name);
      return channel == nullptr || channel->type == Imf::HALF;
    });
    guarded([&] {
      stream_.seekg(0);
      Imf::InputFile file(stream_);
      constexpr int kRows = 256;  // of the tallest compressed block
      for (int first = 0; first < size_.height; first += kRows) {
        const int last = std::min(first + kRows, size_.height) - 1;
        grown_row(image, last);
        file.setFrameBuffer(slices_of(image, names));
        file.readPixels(header_.dataWindow().min.y + first, header_.dataWindow().min.y + last);
      }
    });
    for (std::size_t at = 0; grey && at < image.bytes.size(); at += image.format.pixel_bytes()) {
      for (const std::size_t channel : {1, 2}) {
        std::memcpy(&image.bytes[at + channel * sizeof(float)], &image.bytes[at], sizeof(float));
      }
    }
    if (halves) return converted(image, format_named("rgba16f"));
    return image;
  }

  [[nodiscard]] std::string data_window() const override {
    const auto& [min, max] = header_.dataWindow();
    return fmt::format("({}, {}) to ({}, {})", min.x, min.y, max.x, max.y);
  }

 private:
  using Channels = std::array<std::string, 4>;  // those to read as R, G, B and A

  // OpenEXR takes an attribute's memory before it reads it, so a header is walked through first.
  // False if it is the empty one that follows the last part's.
  bool skip_attributes() {
    std::array<char, Imf::Name::SIZE> text{};
    for (bool any = false;; any = true) {
      Imf::Xdr::read<Imf::StreamIO>(stream_, Imf::Name::MAX_LENGTH, text.data());  // the name
      if (text[0] == '\0') return any;
      Imf::Xdr::read<Imf::StreamIO>(stream_, Imf::Name::MAX_LENGTH, text.data());  // the type
      unsigned length = 0;
      Imf::Xdr::read<Imf::StreamIO>(stream_, length);
      stream_.seekg(stream_.tellg() + length);
    }
  }

  // A channel that the file lacks is filled in.
  [[nodiscard]] Imf::FrameBuffer slices_of(Image& image, const Channels& names) const {
    Imf::FrameBuffer slices;
    for (std::size_t i = names.size(); i-- > 0;) {  // so that a grey channel ends up as red
      slices.insert(
          names.at(i).empty() ? fmt::format("(none {})", i) : names.at(i),
          Imf::Slice::Make(Imf::FLOAT, image.row(0) + i * sizeof(float), header_.dataWindow(),
                           image.format.pixel_bytes(), image.row_bytes(), 1, 1, i == 3 ? 1 : 0));
    }
    return slices;
  }

  // A lone channel, such as Y or Z, is grey. Otherwise the colours outside any layer count, or else
  // those of the only layer that has any.
  [[nodiscard]] Channels channel_names() const {
    static constexpr std::array<std::string_view, 4> kWords = {"red", "green", "blue", "alpha"};
    std::map<std::string, Channels> layers;
    std::vector<std::string> names;  // all but the alphas
    std::string alpha;
    for (auto at = header_.channels().begin(); at != header_.channels().end(); ++at) {
      const std::string name = at.name();
      const std::string layer = name.substr(0, name.rfind('.') + 1);
      std::string word = name.substr(layer.size());
      for (char& letter : word) letter = std::tolower(static_cast<unsigned char>(letter));
      const std::size_t place = std::find_if(kWords.begin(), kWords.end(),
                                             [&](std::string_view full) {
                                               return word == full || word == full.substr(0, 1);
                                             }) -
                                kWords.begin();
      if (place < 4 && layers[layer].at(place).empty()) layers[layer].at(place) = name;
      if (place != 3) names.push_back(name);
      if (place == 3 && alpha.empty()) alpha = name;
    }
    if (names.empty() && layers.size() == 1) return {alpha, alpha, alpha};
    if (names.size() == 1) return {names[0], names[0], names[0], alpha};
    std::erase_if(layers, [](const auto& layer) {
      return (layer.second[0] + layer.second[1] + layer.second[2]).empty();
    });
    if (layers.size() == 1 || layers.contains("")) return layers.begin()->second;
    source_.refuse(fmt::format(
        "this EXR file has the channels {}; save it with one layer of R, G and B, or one channel",
        printable(fmt::format("{}", fmt::join(names, ", ")))));
  }

  template <typename Calls>
  void guarded(const Calls& calls) try {
    calls();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    source_.require(stream_.missed(), "EXR");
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
