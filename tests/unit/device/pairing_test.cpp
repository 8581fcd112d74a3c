#include <gtest/gtest.h>

#include <vector>

#include "gpu/devices.hpp"

namespace glclbench {
namespace {

TEST(Pairing, TheAddressDecidesWhereUuidsDiffer) {
  const GlDevice gl{.uuid = "aaaa", .maker = Vendor::kIntel, .pci_address = "0000:00:02.0"};
  const ClDevice same{.uuid = "bbbb", .pci_address = "0000:00:02.0", .maker = Vendor::kIntel};
  const ClDevice other{.uuid = "bbbb", .pci_address = "0000:03:00.0", .maker = Vendor::kIntel};
  EXPECT_TRUE(same_hardware(gl, same));
  EXPECT_FALSE(known_to_differ(gl, same));
  EXPECT_TRUE(known_to_differ(gl, other));
}

TEST(Pairing, LuidsDecideWhereBothHaveOne) {
  const GlDevice gl{.name = "Card", .uuid = "aaaa", .maker = Vendor::kAmd, .luid = 7};
  EXPECT_TRUE(same_hardware(gl, {.name = "gfx1100", .uuid = "bbbb", .luid = 7}));
  EXPECT_TRUE(known_to_differ(gl, {.name = "Card", .uuid = "aaaa", .luid = 8}));
  EXPECT_TRUE(same_hardware(gl, {.uuid = "aaaa"}));
  EXPECT_TRUE(known_to_differ({.uuid = "aaaa", .maker = Vendor::kNvidia, .luid = 7},
                              {.uuid = "bbbb", .maker = Vendor::kNvidia, .luid = 7}))
      << "linked cards";
}

TEST(Pairing, AmdsBoardNameServesWhereNothingElseDoes) {
  const GlDevice gl{.name = "AMD Radeon RX 7900 XTX", .maker = Vendor::kAmd};
  EXPECT_TRUE(same_hardware(gl, {.name = "gfx1100", .board = "AMD Radeon RX 7900 XTX"}));
  EXPECT_FALSE(same_hardware(gl, {.name = "gfx1036", .board = "AMD Radeon(TM) Graphics"}));
}

TEST(Pairing, ARadeonBesideGlsApuIsAnotherCard) {
  const GlDevice apu{.name = "AMD Radeon(TM) Graphics", .maker = Vendor::kAmd, .luid = 7};
  const ClDevice card{.name = "gfx1100", .maker = Vendor::kAmd, .board = "AMD Radeon RX 7900 XTX"};
  EXPECT_TRUE(is_another_card(apu, card));
  EXPECT_FALSE(is_another_card({.name = card.board, .maker = Vendor::kAmd}, card));
  EXPECT_FALSE(is_another_card(apu, {.name = "gfx1036", .board = apu.name}));
}

TEST(Pairing, TheMakersOwnDriverComesBeforeOpenClOn12) {
  std::vector<ClDevice> cl = {{.platform = "OpenCLOn12", .layered = true},
                              {.platform = "Intel(R) OpenCL Graphics", .unified_memory = true}};
  sort_best_first({}, cl);
  EXPECT_EQ(cl.back().platform, "OpenCLOn12");
}

TEST(Pairing, UuidsAloneTellOnlyNvidiasApart) {
  const ClDevice cl{.name = "Card", .uuid = "bbbb"};
  const GlDevice intel{.name = "Card", .uuid = "aaaa", .maker = Vendor::kIntel};
  EXPECT_FALSE(same_hardware(intel, cl));
  EXPECT_FALSE(known_to_differ(intel, cl));
  EXPECT_TRUE(known_to_differ({.name = "Card", .uuid = "aaaa", .maker = Vendor::kNvidia}, cl));
}

TEST(Pairing, ABoardsGpuNeedsNeitherAddressNorUuid) {
  for (const auto& [gl, cl] : {std::pair("Mali-G610", "Mali-G610 r0p0"),
                               {"Mali-G52 r1 (Panfrost)", "Mali-G52 r1 (Panfrost)"},
                               {"Immortalis-G715", "Mali-G715-Immortalis r0p0"},
                               {"Adreno (TM) 643", "QUALCOMM Adreno(TM)"},
                               {"FD643", "FD643"},
                               {"V3D 7.1.10.2", "V3D 7.1.10.2"}}) {
    EXPECT_TRUE(same_hardware({.name = gl, .uuid = "aaaa"}, {.name = cl, .uuid = "bbbb"})) << gl;
    EXPECT_TRUE(known_to_differ({.name = gl}, {.name = "cortex-a76", .software = true})) << gl;
  }
  EXPECT_TRUE(known_to_differ({.name = "Mali-G610"}, {.name = "gfx1030", .maker = Vendor::kAmd}));
  EXPECT_EQ(board_gpu("NVIDIA H100 80GB HBM3/PCIe/SSE2"), nullptr);
}

TEST(Pairing, VendorsThatDifferNeedNoAddress) {
  EXPECT_TRUE(known_to_differ({.maker = Vendor::kNvidia}, {.maker = Vendor::kIntel}));
  EXPECT_TRUE(known_to_differ({.maker = Vendor::kAmd}, {.software = true}));
}

TEST(Pairing, WithoutOpenClTheirMemoryPutsACardBeforeAnApu) {
  std::vector<GlDevice> gl = {{.name = "llvmpipe", .software = true, .dedicated_mb = 65536},
                              {.name = "AMD Radeon 780M", .dedicated_mb = 512},
                              {.name = "AMD Radeon RX 7600", .dedicated_mb = 8192}};
  std::vector<ClDevice> cl = {{.name = "cpu", .software = true}};
  sort_best_first(gl, cl);
  EXPECT_EQ(gl.front().name, "AMD Radeon RX 7600");
  EXPECT_EQ(gl.back().name, "llvmpipe");
}

}  // namespace
}  // namespace glclbench
