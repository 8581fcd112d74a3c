// Unsigned 64-bit integers, which OpenCL's embedded profile need not have.

#if defined(__EMBEDDED_PROFILE__) && !defined(cles_khr_int64)
#define GLCL_NO_INT64
typedef uint2 glcl_wide;
INLINE glcl_wide glcl_widened(uint value) { return (uint2)(value, 0); }
INLINE glcl_wide glcl_from_words(uint2 words) { return words; }
INLINE glcl_wide glcl_added(glcl_wide a, glcl_wide b) {
  return a + b + (uint2)(0, a.x + b.x < a.x ? 1 : 0);
}
INLINE glcl_wide glcl_larger(glcl_wide a, glcl_wide b) {
  return a.y > b.y || (a.y == b.y && a.x > b.x) ? a : b;
}
#else
typedef ulong glcl_wide;
INLINE glcl_wide glcl_widened(uint value) { return value; }
INLINE glcl_wide glcl_from_words(uint2 words) { return as_ulong(words); }
INLINE glcl_wide glcl_added(glcl_wide a, glcl_wide b) { return a + b; }
INLINE glcl_wide glcl_larger(glcl_wide a, glcl_wide b) { return max(a, b); }
#endif

// Where a work-item's band starts, if `count` things are divided among all, which are few.
INLINE uint glcl_band_edge(uint count, uint item) {
  const uint items = get_global_size(0);
  return count / items * item + count % items * item / items;
}
