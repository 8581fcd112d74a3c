// The CPU reference of old-changed-region. The build puts it into its copy of references.cpp.
Answer old_changed_region(const Band& band, std::vector<double>& /*output*/) {
  Answer answer;
  for (int y = 0; y < band.size.height; ++y) {
    for (int x = 0; x < band.size.width; ++x) {
      if (!exceeds(band.pixel(x, y), band.threshold)) continue;
      answer.merge({.changed = 1, .left = x, .top = y, .right = x, .bottom = y});
    }
  }
  return answer;
}
