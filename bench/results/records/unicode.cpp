#include "bench/results/records/unicode.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

namespace glclbench {

std::string as_utf8(std::string_view bytes) {
  rapidjson::MemoryStream source(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> text(source);
  if (text.GetType() == rapidjson::kUTF8) return std::string(bytes.substr(text.HasBOM() ? 3 : 0));
  rapidjson::StringBuffer utf8;
  while (text.Peek() != 0) {
    rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(text, utf8);
  }
  return {utf8.GetString(), utf8.GetSize()};
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
  constexpr std::string_view kMark = "...";
  if (text.size() <= max_bytes) return std::string(text);
  std::size_t end = max_bytes > kMark.size() ? max_bytes - kMark.size() : 0;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)).append(kMark.substr(0, max_bytes));
}

}  // namespace glclbench
