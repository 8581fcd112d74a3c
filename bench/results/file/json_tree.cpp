#include "bench/results/file/json_tree.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>
#include <vector>

#include "bench/base/exit_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/file/result_file.hpp"

namespace glclbench {
namespace {

constexpr auto kSectionsRead =
    std::to_array<std::string_view>({"context", "devices", "cases", "limits", "fits", "axes",
                                     "strategies", "stages", "limit_kinds"});

// Builds the sections that are read and passes over the rest. The library's own builder has no
// limit on depth, and with a callback that adds one it takes quadratic time on lists of objects.
class TreeBuilder final : public nlohmann::json_sax<Parsed> {
 public:
  TreeBuilder(Parsed& root, std::size_t text_size) : text_size_(text_size), next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Parsed::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Parsed::value_t::array); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }

  bool key(string_t& name) override {
    const bool wanted = open_.size() > 1 || contains(kSectionsRead, name);
    next_ = open_.back() != nullptr && wanted ? &(*open_.back())[name] : nullptr;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Parsed::exception& error) override {
    if (position > text_size_ && !open_.empty()) {
      throw BadInput("cut off: the file ends in the middle of its JSON");
    }
    const std::string_view message = error.what();
    throw BadInput(fmt::format("not valid JSON, so not a glclbench result file: {}",
                               shortened(message.substr(message.find(' ') + 1), 240)));
  }

 private:
  // Where the next value goes; null while passing over.
  Parsed* place() {
    const bool in_list = !open_.empty() && open_.back() != nullptr && open_.back()->is_array();
    Parsed* slot = in_list ? &open_.back()->emplace_back() : std::exchange(next_, nullptr);
    if (slot != nullptr && ++values_ > kMaxResultValues) {
      throw BadInput(fmt::format("more than {} values, which no run writes", kMaxResultValues));
    }
    return slot;
  }
  bool add(const auto& value) {
    if (Parsed* slot = place()) *slot = value;
    return true;
  }
  bool open(Parsed::value_t type) {
    if (open_.size() == kMaxResultNesting) {
      throw BadInput(fmt::format("nested deeper than {} levels", kMaxResultNesting));
    }
    Parsed* slot = place();
    if (slot != nullptr) *slot = Parsed(type);
    open_.push_back(slot);
    return true;
  }

  std::size_t text_size_;
  std::size_t values_ = 0;
  Parsed* next_;
  std::vector<Parsed*> open_;
};

}  // namespace

Parsed parse_tree(std::string_view bytes) {
  const std::string utf8 = as_utf8(bytes);
  std::string_view text = utf8;
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  if (text.empty()) throw BadInput("the file is empty");
  Parsed root;
  TreeBuilder builder(root, text.size());
  Parsed::sax_parse(text, &builder);
  return root;
}

}  // namespace glclbench
