// Figures and names in words, the same in the terminal and on the page. Text from a result file
// has been through printable().
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/analysis/series.hpp"
#include "bench/results/records/records.hpp"

namespace glclbench {

// Three significant digits or a whole number, whichever says more: "0.42", "41.2", "11,098".
std::string figure_text(double value);

// "371 µs", "11.1 ms", "2.50 s".
std::string duration_text(double microseconds);

// "1920×1080".
std::string dimensions_text(int width, int height);

// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& names);

// Each name once.
std::vector<std::string> commonest_first(const std::vector<std::string>& names);

// "1 case", "2 cases". The plural is `one` with an s unless it is given.
std::string counted(std::size_t count, std::string_view one, std::string_view many = "");

// "1.43× faster" for a speed of 1.43 times another, and "2.00× slower" for one of 0.5.
std::string margin_text(double speed);

// Whole percents, rounded up: only nothing is "0%".
std::string share_text(double share);

// Why a case is flagged as disturbed.
std::string disturbance_text(const CaseRecord& record);

// One character for each of a case's flags, and a legend of those that were asked for.
class FlagMarks {
 public:
  std::string of(const CaseRecord& record);
  [[nodiscard]] std::vector<std::string> legend() const;

 private:
  std::set<std::string, std::less<>> seen_;
};

// The strategy, with the route's other axes: "pbo-write split 0:3,1:1".
std::string route_name(const Case& of);

// "GL 0", and its name, platform, driver and link.
std::string device_label(const DeviceRecord& device);
std::string device_details(const DeviceRecord& device);

// "yes", "no", "can't tell", or nothing where there was no copy to compare with.
std::string zero_copy_text(const FitRecord& fit);

// "changed-region over 2".
std::string workload_title(const Series& series);

// "GL 0 (glfw) → CL 1", with "cross-device" and "emulated" where they apply.
std::string pair_title(const MeasuredPair& pair);

// A warning, if the file has throughput figures from short samples.
std::optional<std::string> method_caveat(const Results& results);

// What a reader must know before quoting a figure: that, software devices, emulation, an early end.
std::vector<std::string> caveats_of(const Results& results);

}  // namespace glclbench
