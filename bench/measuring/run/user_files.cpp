#include "bench/measuring/run/user_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/base/exit_code.hpp"
#include "bench/base/files.hpp"
#include "bench/results/file/unicode.hpp"
#include "platform/sha256.hpp"

namespace glclbench {
namespace {

constexpr std::size_t kMaxKernelBytes = 1 << 20;
constexpr std::size_t kIdentityDigits = 16;

std::string sha256_of(const std::string& bytes) {
  Sha256 hash;
  hash.add(bytes.data(), bytes.size());
  return fmt::format("{:02x}", fmt::join(hash.digest(), ""));
}

}  // namespace

UserFiles::UserFiles(const RunOptions& options) {
  if (!options.input.empty()) {
    pair = load_image_pair(options.input, options.reference);
    records = pair->records;
    std::vector<std::string> hashes;
    for (const InputRecord& image : records)
      hashes.push_back(image.sha256.substr(0, kIdentityDigits));
    base.input = fmt::format("{}", fmt::join(hashes, "-"));
    base.format = pair->input.format.name;
    base.width = pair->input.size.width;
    base.height = pair->input.size.height;
  }
  if (options.kernel.empty()) return;
  const std::string bytes = read_file(options.kernel, kMaxKernelBytes);
  kernel_source = as_utf8(bytes);
  if (kernel_source.empty() || kernel_source.find('\0') != std::string::npos) {
    throw BadInput(fmt::format("{}: the file is {}; --kernel takes OpenCL C source text",
                               options.kernel, kernel_source.empty() ? "empty" : "binary"));
  }
  records.push_back({"kernel", base_name(options.kernel), sha256_of(bytes)});
  base.kernel = records.back().sha256.substr(0, kIdentityDigits);
}

std::vector<const Image*> UserFiles::images() const {
  if (!pair) return {};
  return {&pair->input, &pair->reference};
}

}  // namespace glclbench
