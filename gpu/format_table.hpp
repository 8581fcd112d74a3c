// Every pixel format, with its name in each API. A file that needs one API's columns expands the
// table after that API's header, so this one needs none.
#pragma once

// ROW(name, (fields of Format), GL's internal format, layout and type, CL's order and type,
//     Vulkan's format)
// The CL and Vulkan formats hold the same bits, but for rgb8, which has four channels in OpenCL.
// clang-format off
#define GLCLBENCH_FORMATS(ROW)                                                                     \
  ROW("rgba8", (.channels = 4, .channel_bytes = 1, .basic = true),                                 \
      GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, R8G8B8A8Unorm)                  \
  ROW("rgb8", (.channels = 3, .channel_bytes = 1, .basic = true),                                  \
      GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, R8G8B8Unorm)                      \
  ROW("r8", (.channels = 1, .channel_bytes = 1, .basic = true),                                    \
      GL_R8, GL_RED, GL_UNSIGNED_BYTE, CL_R, CL_UNORM_INT8, R8Unorm)                               \
  ROW("srgb8-alpha8",                                                                              \
      (.channels = 4, .channel_bytes = 1, .srgb = true, .basic = true, .plain = "rgba8"),          \
      GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, R8G8B8A8Unorm)           \
  ROW("rgba16", (.channels = 4, .channel_bytes = 2, .basic = true),                                \
      GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, CL_RGBA, CL_UNORM_INT16, R16G16B16A16Unorm)           \
  ROW("rgba16f", (.channels = 4, .channel_bytes = 2, .floats = true, .basic = true),               \
      GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, CL_RGBA, CL_HALF_FLOAT, R16G16B16A16Sfloat)              \
  ROW("rgba32f", (.channels = 4, .channel_bytes = 4, .floats = true, .basic = true),               \
      GL_RGBA32F, GL_RGBA, GL_FLOAT, CL_RGBA, CL_FLOAT, R32G32B32A32Sfloat)                        \
  ROW("bgra8", (.channels = 4, .channel_bytes = 1, .bgra = true),                                  \
      GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE, CL_RGBA, CL_UNORM_INT8, R8G8B8A8Unorm)                  \
  ROW("rg8", (.channels = 2, .channel_bytes = 1),                                                  \
      GL_RG8, GL_RG, GL_UNSIGNED_BYTE, CL_RG, CL_UNORM_INT8, R8G8Unorm)                            \
  ROW("r16", (.channels = 1, .channel_bytes = 2),                                                  \
      GL_R16, GL_RED, GL_UNSIGNED_SHORT, CL_R, CL_UNORM_INT16, R16Unorm)                           \
  ROW("r32f", (.channels = 1, .channel_bytes = 4, .floats = true),                                 \
      GL_R32F, GL_RED, GL_FLOAT, CL_R, CL_FLOAT, R32Sfloat)                                        \
  ROW("rgb10-a2", (.channels = 4, .fields = {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}),             \
      GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, CL_R, CL_UNSIGNED_INT32,               \
      A2B10G10R10UnormPack32)                                                                      \
  ROW("depth32f",                                                                                  \
      (.channels = 1, .channel_bytes = 4, .floats = true, .depth = true, .plain = "r32f"),         \
      GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, CL_DEPTH, CL_FLOAT, D32Sfloat)          \
  ROW("depth24-stencil8",                                                                          \
      (.channels = 1, .fields = {{{8, 24}}}, .depth = true, .plain = "depth24-word"),              \
      GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, CL_DEPTH_STENCIL,               \
      CL_UNORM_INT24, D24UnormS8Uint)

// Formats that no frame has, but that hold a workload's output.
#define GLCLBENCH_OUTPUT_FORMATS(ROW)                                                              \
  ROW("depth24-word", (.channels = 1, .fields = {{{8, 24}}}),                                      \
      GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, CL_R, CL_UNSIGNED_INT32, R32Uint)
// clang-format on

#define GLCLBENCH_ALL_FORMATS(ROW) GLCLBENCH_FORMATS(ROW) GLCLBENCH_OUTPUT_FORMATS(ROW)
