#include "bench/results/file/unicode.hpp"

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

}  // namespace glclbench
