// `glclbench report`: one self-contained page of charts from result files.
#include <string>
#include <string_view>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/presenting/report/page_data.hpp"

namespace glclbench {

std::string_view page_file(std::string_view name);  // embedded at build time

namespace {

// The template with each {{name}} replaced by that embedded file, and {{data}} by the data. What
// is put in is never searched, so a label cannot pose as a placeholder.
std::string assemble_page(std::string_view data) {
  std::string_view rest = page_file("page.html");
  std::string page;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page.append(rest.substr(0, open)).append(name == "data" ? data : page_file(name));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace

int run_report(const ReportOptions& options) {
  write_output(options.out, assemble_page(page_data(read_inputs(options))));
  return kExitOk;
}

}  // namespace glclbench
