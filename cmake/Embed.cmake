# Writes OUTPUT, a source file in which FUNCTION returns the text of each of FILES by base name.
set(body "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND body "  if (name == \"${name}\") return \"${escaped}\"sv;\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <stdexcept>
#include <string>
#include <string_view>
namespace glclbench {
std::string_view ${FUNCTION}(std::string_view name) {
  using namespace std::string_view_literals;
${body}  throw std::out_of_range(\"no embedded file \" + std::string(name));
}
}
")
