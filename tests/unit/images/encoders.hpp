// Image files for the tests. PNG is put together by hand, so that it owes nothing to libpng.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "gpu/format.hpp"

namespace glclbench {

using Values = std::vector<int>;

inline std::string octets(const Values& values) { return {values.begin(), values.end()}; }

inline std::string big_endian(std::uint32_t number) {
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

inline std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

enum Colour { kGrey = 0, kRgb = 2, kPalette = 3, kGreyAlpha = 4, kRgba = 6 };

// `rows` are the packed rows, pass after pass if interlaced; `chunks` go before the pixels.
inline std::string png_file(Size size, Colour colour, int bits, const std::vector<Values>& rows,
                            const std::string& chunks = "", bool interlaced = false) {
  std::string raw;
  for (const Values& row : rows) raw += '\0' + octets(row);
  uLongf length = compressBound(raw.size());
  std::string packed(length, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &length,
           reinterpret_cast<const Bytef*>(raw.data()), raw.size());
  const std::string header = big_endian(size.width) + big_endian(size.height) +
                             octets({bits, colour, 0, 0, interlaced ? 1 : 0});
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunks +
         chunk("IDAT", packed.substr(0, length)) + chunk("IEND", "");
}

// One colour all over, at the best quality, after comments that are longer than a read block.
inline std::string jpeg_file(Size size, J_COLOR_SPACE space, const Values& pixel,
                             bool progressive = false, int comments = 0) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &bytes, &length);
  jpeg.image_width = size.width;
  jpeg.image_height = size.height;
  jpeg.input_components = static_cast<int>(pixel.size());
  jpeg.in_color_space = space;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  const std::vector<JOCTET> comment(60'000, 0xff);
  for (int i = 0; i < comments; ++i) {
    jpeg_write_marker(&jpeg, JPEG_COM, comment.data(), comment.size());
  }
  std::vector<JSAMPLE> row;
  for (int x = 0; x < size.width; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
  JSAMPROW start = row.data();
  for (int y = 0; y < size.height; ++y) jpeg_write_scanlines(&jpeg, &start, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(reinterpret_cast<char*>(bytes), length);
  std::free(bytes);
  return file;
}

}  // namespace glclbench
