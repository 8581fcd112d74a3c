// Which build this is. The definitions are generated at build time.
#pragma once

namespace glclbench {

const char* program_version();
const char* program_commit();  // "unknown" outside a git checkout

}  // namespace glclbench
