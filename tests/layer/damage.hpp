// The faults that change pixels on their way.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tests/layer/faults.hpp"

namespace glclbench::layer {

// The object's content as an acquire delivers it.
std::vector<std::byte> acquired_content(const Shared& shared);

// If the fault strikes, the last `lost` bytes become what the transfer before this one delivered at
// that offset of the site's object, zeros at first.
void lose_tail(FaultKind kind, const Site& site, std::size_t offset, std::span<std::byte> content,
               std::size_t lost);

// Whether the fault is of this kind, and loses only the range of bytes that it names. lose_tail()
// then loses that range.
bool loses_range(FaultKind kind);

// A buffer does not say what it holds, so its pixels are taken to be RGBA8.
inline constexpr std::size_t kBufferPixelBytes = 4;

}  // namespace glclbench::layer
