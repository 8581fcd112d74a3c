# The headers are the same on every system. Each system's half is a folder of sources.
add_subdirectory(posix)
