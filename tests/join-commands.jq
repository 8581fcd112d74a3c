# Turns the compile commands of a unity build into fewer for clang-tidy: one for each wing of bench/.
# The joined ones take longest and come first, so that the cores end together.

def group: (.command | capture(" -o bench/(?<wing>measuring|presenting|results)/").wing) // .command;

# The command's flags, and its source as a header.
def as_include: .command | sub("^\\S+"; "") | sub(" -o \\S+ -c "; " -include ");

map(select(.file | test("\\.(cpp|cxx)$")))
| group_by(group)
| sort_by(-length)
| map(.[0] + {command: ([.[0].command, (.[1:][] | as_include)] | add)})
