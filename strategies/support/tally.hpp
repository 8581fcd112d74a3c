// What the CL kernels and the GL shaders have in common on the host's side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/texture.hpp"
#include "strategies/workloads/workload.hpp"

namespace glclbench {

// One work-group's part of the answer, as kernels/tally.cl writes it.
struct Tally {
  std::uint64_t sum, most;  // integers, or the bits of doubles
  std::uint32_t changed;
  std::uint16_t left, top, right, bottom;
  std::uint32_t spare;
};

inline constexpr std::uint8_t kPoison = 0xa5;

Answer merge_tallies(std::span<const Tally> tallies, const Format& format, int first_row);

// The work-items that a GPU can keep busy on `rows` rows, `batch` rows to an item.
std::size_t gpu_items(const Job& job, int rows, int batch);

// The rows, each padded to the pitch. `storage` is used only if they need padding.
std::span<const std::byte> padded_rows(const Image& image, Rows rows,
                                       std::vector<std::byte>& storage);

}  // namespace glclbench
