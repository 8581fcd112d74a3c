#include "tests/layer/damage.hpp"

#include <algorithm>

#include "gl_api.hpp"
#include "tests/layer/gl_side.hpp"

namespace glclbench::layer {
namespace {

void swap_red_and_blue(const Shared& texture, std::span<std::byte> pixels) {
  if (texture.format->gl_order != GL_RGBA && texture.format->gl_order != GL_BGRA) return;
  const std::size_t channel = texture.format->pixel_bytes / 4;
  for (std::size_t at = 0; at < pixels.size(); at += texture.format->pixel_bytes) {
    std::swap_ranges(&pixels[at], &pixels[at + channel], &pixels[at + 2 * channel]);
  }
}

void flip(const Shared& texture, std::span<std::byte> pixels) {
  const std::size_t row = texture.width * texture.format->pixel_bytes;
  for (std::size_t y = 0; y < texture.height / 2; ++y) {
    std::swap_ranges(&pixels[y * row], &pixels[y * row] + row,
                     &pixels[(texture.height - 1 - y) * row]);
  }
}

// Stores the pixels tile after tile, as when a driver's own layout is mistaken for rows.
void tile(const Shared& texture, std::span<std::byte> pixels) {
  constexpr std::size_t kSide = 4;
  const std::size_t pixel = texture.format->pixel_bytes;
  const std::vector<std::byte> rows(pixels.begin(), pixels.end());
  std::byte* out = pixels.data();
  for (std::size_t top = 0; top < texture.height; top += kSide) {
    for (std::size_t left = 0; left < texture.width; left += kSide) {
      const std::size_t run = std::min(kSide, texture.width - left) * pixel;
      for (std::size_t y = top; y < std::min(top + kSide, texture.height); ++y) {
        out = std::copy_n(&rows[(y * texture.width + left) * pixel], run, out);
      }
    }
  }
}

void for_each_layer(const Shared& texture, std::span<std::byte> content,
                    void (*change)(const Shared&, std::span<std::byte>)) {
  for (std::size_t at = 0; at < content.size(); at += texture.layer_bytes()) {
    change(texture, content.subspan(at, texture.layer_bytes()));
  }
}

// `lose_tail` for the end of every `stride` bytes.
void lose_tails(FaultKind kind, const Site& site, std::size_t offset, std::span<std::byte> content,
                std::size_t lost, std::size_t stride) {
  if (state().fault.kind != kind) return;
  const bool struck = strikes(kind, site);
  const std::lock_guard lock(state().mutex);
  std::vector<std::byte>& before = state().histories[site.counted].delivered[offset];
  before.resize(content.size());
  lost = std::min(loses_range(kind) ? state().fault.bytes : lost, stride);
  const std::size_t first = loses_range(kind) ? state().fault.at : stride - lost;
  for (std::size_t at = first; struck && at < content.size(); at += stride) {
    std::copy_n(&before[at], std::min(lost, content.size() - at), &content[at]);
  }
  before.assign(content.begin(), content.end());
}

}  // namespace

std::vector<std::byte> acquired_content(const Shared& shared) {
  const Site site = site_of(shared);
  const bool has_parts = shared.is_layered() || shared.is_face() || shared.level > 0;
  std::vector<std::byte> content = has_parts && strikes(FaultKind::kWrongPart, site)
                                       ? read_other_part(shared, state().fault.part)
                                       : read_from_gl(shared);
  if (strikes(FaultKind::kZeros, site)) std::fill(content.begin(), content.end(), std::byte{});
  if (loses_range(FaultKind::kStale)) lose_tail(FaultKind::kStale, site, 0, content, 0);
  if (!shared.format) {
    lose_tail(FaultKind::kLastPixel, site, 0, content, kBufferPixelBytes);
    return content;
  }
  lose_tails(FaultKind::kLastPixel, site, 0, content, shared.format->pixel_bytes,
             shared.layer_bytes());
  if (strikes(FaultKind::kSwapped, site)) swap_red_and_blue(shared, content);
  if (strikes(FaultKind::kFlipped, site)) for_each_layer(shared, content, flip);
  if (strikes(FaultKind::kTiled, site)) for_each_layer(shared, content, tile);
  return content;
}

bool loses_range(FaultKind kind) { return state().fault.kind == kind && state().fault.bytes > 0; }

void lose_tail(FaultKind kind, const Site& site, std::size_t offset, std::span<std::byte> content,
               std::size_t lost) {
  lose_tails(kind, site, offset, content, lost, content.size());
}

}  // namespace glclbench::layer
