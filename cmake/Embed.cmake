# Writes OUTPUT, a source file in which FUNCTION returns the text of each of FILES by base name.
set(body "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" hex HEX)
  # A list of characters, because MSVC takes no string literal of over 64 kB.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
  string(APPEND body "  if (name == \"${name}\") {
    static const char text[] = {${characters}0};
    return {text, sizeof text - 1};
  }\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <stdexcept>
#include <string>
#include <string_view>
namespace glclbench {
std::string_view ${FUNCTION}(std::string_view name) {
${body}  throw std::out_of_range(\"no embedded file \" + std::string(name));
}
}
")
