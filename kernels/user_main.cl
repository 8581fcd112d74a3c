
#line 1 "glclbench calls your function here"
GLCL_KERNEL user_kernel(FRAME glcl_frame, global const uint* glcl_reference, GLCL_OUTPUT glcl_output,
                        global uint8* glcl_tallies, uint glcl_width, uint glcl_height,
                        float glcl_threshold) {
  local glcl_wide glcl_scratch[glcl_group];
  const int2 glcl_size = frame_size(glcl_frame);
  const uint glcl_item = get_global_id(0), glcl_items = get_global_size(0);
  const uint glcl_end = glcl_banded ? glcl_band_edge(glcl_columns, glcl_item + 1) : glcl_columns;
  glcl_wide glcl_hashes = 0;
  for (uint glcl_n = glcl_banded ? glcl_band_edge(glcl_columns, glcl_item) : glcl_item;
       glcl_n < glcl_end; glcl_n += glcl_banded ? 1 : glcl_items) {
    const int2 glcl_top = (int2)(glcl_n % glcl_size.x, glcl_n / glcl_size.x * 4);
    uint4 glcl_results[4];
    uint glcl_hash = glcl_n;
    _Pragma("unroll") for (int glcl_row = 0; glcl_row < 4; ++glcl_row) {
      const int glcl_y = glcl_top.y + glcl_row;
      const bool glcl_inside = glcl_size.y % 4 == 0 || glcl_y < glcl_size.y;
      const int2 glcl_at = (int2)(glcl_top.x, glcl_inside ? glcl_y : 0);
      glcl_results[glcl_row] = glcl_rounded(process(glcl_frame, glcl_at));
      // The frame's pixel counts too, since the result need not depend on it.
      glcl_hash = glcl_stirred(glcl_hash, glcl_stored(glcl_frame, glcl_at));
      glcl_hash = glcl_stirred(glcl_hash, glcl_results[glcl_row]);
    }
    glcl_hashes = glcl_added(glcl_hashes, glcl_widened(glcl_hash));
    _Pragma("unroll") for (int glcl_row = 0; glcl_row < 4; ++glcl_row) {
      const int2 glcl_at = glcl_top + (int2)(0, glcl_row);
      if (glcl_at.y < glcl_size.y) glcl_store(glcl_output, glcl_at, glcl_results[glcl_row]);
    }
  }
  glcl_publish(glcl_hashes, glcl_scratch, glcl_tallies);
}
