// What a compiler says of a user's text, made alike for all drivers. Needs none.
#pragma once

#include <string>

namespace glclbench {

// Goes before the text of a `process`, and draws a warning where that asks for its work-item.
std::string work_item_warnings();

// The log of `source`, which holds the user's `text` after kUserLines. Each place in that text then
// starts with kUserPlace.
std::string log_for_user(const std::string& log, const std::string& source,
                         const std::string& text);

// The log of a build that failed only because of -Werror.
std::string as_warnings(std::string log);

}  // namespace glclbench
