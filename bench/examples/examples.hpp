// The files of examples/, embedded so that an installed copy has them too.
#pragma once

#include <string>
#include <string_view>

namespace glclbench {

// Whether there is a stand-alone program of this strategy's name.
bool has_example(std::string_view strategy);

// `glclbench example`: prints the source of one, or with an empty name the list. Returns the exit
// code. Throws BadInput and WriteError.
int run_example(const std::string& name);

}  // namespace glclbench
