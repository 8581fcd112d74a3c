// Lists of names, and help with the misspelt ones.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glclbench {

using Names = std::vector<std::string>;

std::string_view trimmed(std::string_view text);

// What the user typed, fit for a message: in quotes, printable and of bounded length.
std::string as_typed(std::string_view text);

// The trimmed items of a comma-separated list. A comma in parentheses belongs to its item, as in
// "llvmpipe (LLVM 15.0.6, 256 bits)". Throws BadInput if an item is empty.
Names split_list(std::string_view text);

// " (did you mean NAME?)" of the candidate that `typed` most likely stands for; empty if all are
// far off.
std::string suggestion(std::string_view typed, const Names& candidates);

// The one of `known` that `text` names, in any letter case. Throws BadInput.
std::string parse_name(std::string_view text, const Names& known);

// A list of them, in which `all` stands for every one of `known`. `also` are accepted too, but are
// no part of `all`. Throws BadInput.
Names parse_names(std::string_view text, const Names& known, const Names& also = {});

}  // namespace glclbench
