// A shim: see strategies/released/README.md.
#pragma once

#include "strategies/support/host_strategy.hpp"

namespace glclbench {

std::unique_ptr<Strategy> make_mapped_pbo(const Rig& rig, Pinning pinning);

template <Pinning kPinning>
struct WrappedPbo;

template <>
inline std::unique_ptr<Strategy> make<WrappedPbo<Pinning::kGlMapping>>(const Rig& rig) {
  return make_mapped_pbo(rig, Pinning::kGlMapping);
}

template <>
inline std::unique_ptr<Strategy> make<WrappedPbo<Pinning::kOwnPages>>(const Rig& rig) {
  return make_mapped_pbo(rig, Pinning::kOwnPages);
}

}  // namespace glclbench
