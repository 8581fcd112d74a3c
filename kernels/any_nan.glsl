// Makes checksum.comp take all NaNs for one. A user's program may store any, and OpenCL cannot tell
// their bits when it reads them from an image.

#define COUNTED(word) any_nan(word)

uint any_nan(uint word) {
#if FLOATS && CHANNEL_BYTES == 2
  return word | (((word & 0x7fff7fffu) + 0x03ff03ffu) >> 15 & 0x00010001u) * 0xffffu;
#else
  return FLOATS == 1 && (word & 0x7fffffffu) > 0x7f800000u ? ~0u : word;
#endif
}
