// What is found out about a user's kernel once, before any case is measured.
#pragma once

#include "bench/measuring/run/collector.hpp"
#include "bench/measuring/run/user_files.hpp"

namespace glclbench {

// Compiles it, shows the warnings and how it will be launched, and gives the plan's tasks that
// program. Then runs it alone, and fails the cases of the frames on which it hangs or crashes.
// Throws BadInput for what the user has to change.
void try_kernel(const RunOptions& options, const UserFiles& files, Plan& plan,
                Collector& collector);

// Shows a compiler's log, and throws BadInput.
[[noreturn]] void refuse_kernel(const UserFiles& files, const std::string& log);

// Whether --save-output asks for a picture.
bool saves_picture(const RunOptions& options);

}  // namespace glclbench
